// A robot crosses a hall, sees a pallet in its way, and plans again.
#include <ignatius.h>

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <vector>

using Planner = std::unique_ptr<ignatius_planner, decltype(&ignatius_planner_free)>;
using Route = std::unique_ptr<const ignatius_route, decltype(&ignatius_route_free)>;

void check(ignatius_status status) {
  if (status != IGNATIUS_OK) throw std::runtime_error(ignatius_message());
}

Planner make_planner(size_t rows, size_t cols, const std::vector<double> &costs) {
  const ignatius_grid grid{.rows = rows, .cols = cols, .costs = costs.data(), .count = costs.size()};
  const ignatius_setting rules[] = {{"moves", 8}, {"cell_size", 0.05}, {"radius", 0.2}, {"speed", 0.5}};
  ignatius_planner *planner;
  check(ignatius_planner_new(&grid, rules, std::size(rules), &planner));
  return {planner, ignatius_planner_free};
}

Route plan(const Planner &planner, ignatius_cell start, ignatius_cell goal) {
  const ignatius_setting settings[] = {{"waypoints", 1}, {"snap", 0.5}};
  const ignatius_query query{&start, 1, &goal, 1, settings, std::size(settings)};
  const ignatius_route *route;
  check(ignatius_find_route(planner.get(), &query, &route));
  return {route, ignatius_route_free};
}

void print(const Route &route) {
  if (route) {
    std::printf("%.1f s, %zu waypoints\n", route->cost, route->waypoints.count);
  } else {
    std::puts("no route");
  }
}

int main() try {
  const Planner planner = make_planner(60, 100, std::vector(60 * 100, 1.0));
  print(plan(planner, {30, 5}, {30, 95}));

  std::vector<ignatius_cell> pallet;
  for (int row = 20; row < 41; row++) pallet.push_back({row, 50});
  const ignatius_setting wall{"cost", 0};
  check(ignatius_set_cells(planner.get(), pallet.data(), pallet.size(), &wall, 1));
  print(plan(planner, {30, 5}, {30, 95}));
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
