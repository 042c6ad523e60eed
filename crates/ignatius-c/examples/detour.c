// Six steps are one too many for the battery, so the route dips into the station and back.
#include <ignatius.h>
#include <stdio.h>

int main(void) {
  const double costs[] = {1, 1, 1, 1, 1, 1, 1,
                          0, 0, 0, 1, 0, 0, 0};
  const ignatius_cell station = {1, 3}, start = {0, 0}, goal = {0, 6};
  const ignatius_grid grid = {.rows = 2, .cols = 7, .costs = costs, .count = 14, .stations = &station, .station_count = 1};
  const ignatius_setting rules[] = {{.name = "capacity", .number = 5}};
  const ignatius_query query = {.starts = &start, .start_count = 1, .goals = &goal, .goal_count = 1};

  ignatius_planner *planner = NULL;
  const ignatius_route *route = NULL;
  ignatius_status status = ignatius_planner_new(&grid, rules, 1, &planner);
  if (status == IGNATIUS_OK) status = ignatius_find_route(planner, &query, &route);

  if (status != IGNATIUS_OK) {
    fprintf(stderr, "%s\n", ignatius_message());
  } else if (route == NULL) {
    puts("no route");
  } else {
    printf("cost %g:", route->cost);
    for (size_t i = 0; i < route->length; i++) printf(" %d,%d", route->path[i].row, route->path[i].col);
    puts("");
  }
  ignatius_route_free(route);
  ignatius_planner_free(planner);
  return status;
}
