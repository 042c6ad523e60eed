// Every function, with good arguments and with bad ones. python/tests/test_c.py runs it under valgrind.
#include <assert.h>
#include <ignatius.h>
#include <math.h>
#include <string.h>

#define WORKS(call) assert((call) == IGNATIUS_OK)
#define REFUSED(call, words) assert((call) == IGNATIUS_BAD_INPUT && strstr(ignatius_message(), words))

static const double ones[12] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
static const ignatius_grid open_ground = {.rows = 3, .cols = 4, .costs = ones, .count = 12};
static const ignatius_cell start = {0, 0}, goals[] = {{0, 3}, {2, 3}}, outside = {3, 0}, negative = {0, -1};
static const ignatius_query across = {.starts = &start, .start_count = 1, .goals = goals, .goal_count = 1};

static double cost(const ignatius_planner *planner, ignatius_query query) {
  const ignatius_route *route;
  WORKS(ignatius_find_route(planner, &query, &route));
  double found = route ? route->cost : INFINITY;
  ignatius_route_free(route);
  return found;
}

static void bad_planners(void) {
  ignatius_planner *planner;
  ignatius_grid grid = open_ground;
  REFUSED(ignatius_planner_new(NULL, NULL, 0, &planner), "grid is NULL");
  assert(planner == NULL);
  REFUSED(ignatius_planner_new(&grid, NULL, 0, NULL), "planner is NULL");
  REFUSED(ignatius_planner_new(&grid, NULL, 1, &planner), "rules is NULL");
  REFUSED(ignatius_planner_new(&grid, &(ignatius_setting){0}, 1, &planner), "name is NULL");
  REFUSED(ignatius_planner_new(&grid, &(ignatius_setting){.name = "mvoes"}, 1, &planner), "mvoes");
  REFUSED(ignatius_planner_new(&grid, &(ignatius_setting){.name = "size", .number = 1.5}, 1, &planner), "whole");
  grid.count = 11;
  REFUSED(ignatius_planner_new(&grid, NULL, 0, &planner), "expected 12 values");
  grid.count = (size_t)-1;
  REFUSED(ignatius_planner_new(&grid, NULL, 0, &planner), "costs is no aligned array");
  grid.count = 12, grid.costs = NULL;
  REFUSED(ignatius_planner_new(&grid, NULL, 0, &planner), "costs is NULL");
}

static void bad_queries(ignatius_planner *planner) {
  const ignatius_route *route;
  double field[12];
  ignatius_query query = across;
  REFUSED(ignatius_find_route(NULL, &query, &route), "planner is NULL");
  assert(route == NULL);
  REFUSED(ignatius_find_route(planner, NULL, &route), "query is NULL");
  REFUSED(ignatius_find_nearest(planner, &query, NULL), "route is NULL");
  REFUSED(ignatius_find_routes(planner, &query, &route, 0), "room for 0");
  REFUSED(ignatius_explain(planner, &query, NULL), "why is NULL");
  REFUSED(ignatius_field(planner, &query, field, 11), "room for 11 values, and needs it for 12");
  REFUSED(ignatius_flow(planner, &query, NULL, 12), "is NULL");
  REFUSED(ignatius_cost_at(planner, outside, field), "outside the grid");
  REFUSED(ignatius_set_cells(NULL, NULL, 0, NULL, 0), "planner is NULL");
  REFUSED(ignatius_set_links(planner, NULL, 1), "links is NULL");
  REFUSED(ignatius_prepare(NULL, NULL), "planner is NULL");
  query.starts = &negative;
  REFUSED(ignatius_find_route(planner, &query, &route), "0,-1 is outside");

  query = across, query.setting_count = 1;
  query.settings = &(ignatius_setting){.name = "waypoints", .number = 2};
  REFUSED(ignatius_find_route(planner, &query, &route), "waypoints must be");
  query.settings = &(ignatius_setting){.name = "time_limit", .number = 0};
  assert(ignatius_find_route(planner, &query, &route) == IGNATIUS_TIME_LIMIT);

  ignatius_cancel *cancel = ignatius_cancel_new();
  query = across, query.cancel = cancel;
  assert(cost(planner, query) == 3);
  ignatius_cancel_give(cancel);
  assert(ignatius_field(planner, &query, field, 12) == IGNATIUS_CANCELLED);
  assert(ignatius_prepare(planner, cancel) == IGNATIUS_CANCELLED);
  ignatius_cancel_free(cancel);
  ignatius_cancel_give(NULL), ignatius_cancel_free(NULL), ignatius_route_free(NULL), ignatius_planner_free(NULL);
}

static void queries(ignatius_planner *planner) {
  ignatius_query query = across;
  query.avoid = &(ignatius_cell){0, 1}, query.avoid_count = 1;
  assert(cost(planner, query) == 5);
  query.settings = &(ignatius_setting){.name = "within", .number = 1}, query.setting_count = 1;
  assert(cost(planner, query) == 4);
  query = across, query.vias = &goals[1], query.via_count = 1, query.via_times = &(double){10};
  assert(cost(planner, query) == 17);

  const ignatius_route *routes[2];
  query = across, query.goal_count = 2;
  query.settings = &(ignatius_setting){.name = "max_cost", .number = 4}, query.setting_count = 1;
  WORKS(ignatius_find_routes(planner, &query, routes, 2));
  assert(routes[0]->length == 4 && routes[0]->elapsed[3] == 3 && routes[0]->left == NULL && routes[1] == NULL);
  ignatius_route_free(routes[0]);

  double field[12];
  ignatius_cell next[12];
  WORKS(ignatius_field(planner, &across, field, 12));
  assert(field[11] == 5);
  WORKS(ignatius_field_to(planner, &across, field, 12));
  assert(field[11] == 2);
  WORKS(ignatius_flow(planner, &across, next, 12));
  assert(next[2].row == 0 && next[2].col == 3 && next[3].row == -1);
}

static void edits(ignatius_planner *planner) {
  const ignatius_cell wall[] = {{0, 2}, {1, 2}, {2, 2}, outside};
  const ignatius_setting closed = {.name = "cost", .number = 0};
  double own;
  REFUSED(ignatius_set_cells(planner, wall, 4, &closed, 1), "outside the grid");
  WORKS(ignatius_prepare(planner, NULL));
  assert(cost(planner, across) == 3);
  WORKS(ignatius_set_cells(planner, wall, 3, &closed, 1));
  WORKS(ignatius_cost_at(planner, wall[0], &own));
  assert(isinf(own) && isinf(cost(planner, across)));

  ignatius_no_route why;
  const ignatius_route *partial;
  WORKS(ignatius_explain(planner, &across, &why));
  WORKS(ignatius_find_nearest(planner, &across, &partial));
  assert(!strcmp(why.reason, "walled_off") && !strcmp(partial->reason, "walled_off") && partial->cost == 1);
  ignatius_route_free(partial);
  WORKS(ignatius_set_links(planner, &(ignatius_link){.from = {0, 1}, .to = {1, 3}, .cost = 7}, 1));
  assert(cost(planner, across) == 9);
}

static void hills(void) {
  const double heights[] = {0, 1, 1, 1}, table[][2] = {{-1, 1}, {0, 1}, {1, 5}};
  const ignatius_grid grid = {.rows = 1, .cols = 4, .costs = ones, .count = 4, .elevation = heights};
  const ignatius_setting rules[] = {{.name = "slope_cost", .pairs = table, .pair_count = 3},
                                    {.name = "drain", .word = "distance"},
                                    {.name = "capacity", .number = 3}};
  ignatius_planner *planner;
  WORKS(ignatius_planner_new(&grid, rules, 3, &planner));
  assert(cost(planner, across) == 7);
  ignatius_planner_free(planner);

  ignatius_no_route why;
  const ignatius_setting only_down = {.name = "slope_cost", .pairs = table, .pair_count = 2};
  WORKS(ignatius_planner_new(&grid, &only_down, 1, &planner));
  WORKS(ignatius_explain(planner, &across, &why));
  assert(!strcmp(why.reason, "walled_off") && why.too_steep);
  ignatius_planner_free(planner);
}

int main(void) {
  ignatius_planner *planner;
  assert(!strcmp(ignatius_message(), ""));
  WORKS(ignatius_planner_new(&open_ground, NULL, 0, &planner));
  bad_planners();
  bad_queries(planner);
  queries(planner);
  edits(planner);
  hills();
  ignatius_planner_free(planner);
}
