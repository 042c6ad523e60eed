// Ignatius, an exact route planner for grids. docs/c.md is the manual, and cbindgen makes this file.
//
// A pointer is NULL, or valid for as many items as its count says. NULL with a count of 0 is an empty list. Nothing
// that you pass is kept after the call. Any number of threads may share a planner through const pointers, while a
// call that changes it needs it to itself.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call ended. After any but the first, `ignatius_message` has the cause and its remedy. A later release
// may have more.
typedef enum ignatius_status {
  // It worked. That there is no route is an answer too.
  IGNATIUS_OK = 0,
  // An argument is wrong, and nothing has changed.
  IGNATIUS_BAD_INPUT = 1,
  // The system refused memory, or a search reached "memory_limit".
  IGNATIUS_OUT_OF_MEMORY = 2,
  // The query's "time_limit" has passed.
  IGNATIUS_TIME_LIMIT = 3,
  // The call's `ignatius_cancel` was given.
  IGNATIUS_CANCELLED = 4,
  // The library has a fault. Please report it, and use that planner no more.
  IGNATIUS_BUG = 5,
} ignatius_status;

// Lets one thread stop the calls of others.
typedef struct ignatius_cancel ignatius_cancel;

// A grid under rules. Make one and reuse it.
typedef struct ignatius_planner ignatius_planner;

// A position. Row 0 is the top one.
typedef struct ignatius_cell {
  int32_t row;
  int32_t col;
} ignatius_cell;

// One step between any two cells.
typedef struct ignatius_link {
  struct ignatius_cell from;
  struct ignatius_cell to;
  double cost;
  bool one_way;
  // Whether `drain` takes the place of what the rules make it drain.
  bool has_drain;
  double drain;
} ignatius_link;

// A map. Zero what you do not use.
typedef struct ignatius_grid {
  size_t rows;
  size_t cols;
  // Row by row. Zero or less, infinity and NaN are walls.
  const double *costs;
  // How many values `costs` has, which must be rows * cols. So have the next two, unless they are NULL.
  size_t count;
  // What each cell drains for each unit of length.
  const double *drain_map;
  const double *elevation;
  const struct ignatius_cell *stations;
  size_t station_count;
  const struct ignatius_link *links;
  size_t link_count;
} ignatius_grid;

// A rule, a query's setting or an edit, under the name that Python gives it. Its value is `word` or `pairs` if
// one is not NULL, and else `number`. A switch is 0 or 1.
typedef struct ignatius_setting {
  const char *name;
  double number;
  const char *word;
  // For "slope_cost": a slope and its factor, `pair_count` times.
  const double (*pairs)[2];
  size_t pair_count;
} ignatius_setting;

// One traveller's question. Zero what you do not use.
typedef struct ignatius_query {
  const struct ignatius_cell *starts;
  size_t start_count;
  const struct ignatius_cell *goals;
  size_t goal_count;
  // Such as "within", "initial", "max_cost" or "time_limit".
  const struct ignatius_setting *settings;
  size_t setting_count;
  // Walls to this query alone.
  const struct ignatius_cell *avoid;
  size_t avoid_count;
  // The cells to pass, in order.
  const struct ignatius_cell *vias;
  size_t via_count;
  // Each of these two is NULL, or has an amount for the stop at each via.
  const double *via_times;
  const double *via_drains;
  const struct ignatius_cancel *cancel;
} ignatius_query;

// Some indices into a route's path.
typedef struct ignatius_indices {
  const size_t *items;
  size_t count;
} ignatius_indices;

// A route. Only the library makes one, and a later release may add fields at its end.
typedef struct ignatius_route {
  double cost;
  // What no route costs less than. It differs from `cost` only after a "gap" or a "deadline".
  double lower_bound;
  // The number of cells in `path`, and of values in each of the next three.
  size_t length;
  const struct ignatius_cell *path;
  // The cost so far on arrival at each cell.
  const double *elapsed;
  // The same in time, which leaves out inflation and turn costs.
  const double *clock;
  // The budget on arrival at each cell; NULL without a budget.
  const double *left;
  struct ignatius_indices refills;
  // What each of the refills adds.
  const double *refilled;
  struct ignatius_indices vias;
  // The cells that it reaches by a link.
  struct ignatius_indices links;
  // Empty unless the query sets "waypoints".
  struct ignatius_indices waypoints;
  // Why it ends short of a goal, as in `ignatius_no_route`; NULL if it does not.
  const char *reason;
} ignatius_route;

// Why there is no route.
typedef struct ignatius_no_route {
  // "start_blocked", "goal_blocked", "via_blocked", "walled_off", "budget" or "max_cost"; NULL if there is a
  // route. The text is static.
  const char *reason;
  // With "budget", the least capacity that has a route when starting full. Otherwise, or if none has, NaN.
  double min_capacity;
  // The via that is the cause, or -1.
  ptrdiff_t via_index;
  // With "walled_off", whether only slopes that are barred stand in the way.
  bool too_steep;
} ignatius_no_route;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a planner, which `ignatius_planner_free` ends. On failure `*planner` is NULL.
enum ignatius_status ignatius_planner_new(const struct ignatius_grid *grid,
                                          const struct ignatius_setting *rules,
                                          size_t rule_count,
                                          struct ignatius_planner **planner);

// Ends a planner. NULL is allowed, as for each function that frees.
void ignatius_planner_free(struct ignatius_planner *planner);

// Finds the cheapest route, which `ignatius_route_free` ends. With no route, the call succeeds and `*route` is NULL.
enum ignatius_status ignatius_find_route(const struct ignatius_planner *planner,
                                         const struct ignatius_query *query,
                                         const struct ignatius_route **route);

// The same, or else the route to the reachable cell nearest a goal.
enum ignatius_status ignatius_find_nearest(const struct ignatius_planner *planner,
                                           const struct ignatius_query *query,
                                           const struct ignatius_route **route);

// Finds a route or NULL for each goal, from shared work. `count` is at least the number of goals.
enum ignatius_status ignatius_find_routes(const struct ignatius_planner *planner,
                                          const struct ignatius_query *query,
                                          const struct ignatius_route **routes,
                                          size_t count);

// Says why there is no route.
enum ignatius_status ignatius_explain(const struct ignatius_planner *planner,
                                      const struct ignatius_query *query,
                                      struct ignatius_no_route *why);

// Gives the least cost from a start to each cell, row by row, or infinity. `count` is at least rows * cols.
enum ignatius_status ignatius_field(const struct ignatius_planner *planner,
                                    const struct ignatius_query *query,
                                    double *costs,
                                    size_t count);

// The same from each cell to a goal. It needs a planner with no budget.
enum ignatius_status ignatius_field_to(const struct ignatius_planner *planner,
                                       const struct ignatius_query *query,
                                       double *costs,
                                       size_t count);

// Gives each cell the next one of a cheapest route to a goal. That is -1, -1 on a goal and where there is no route.
enum ignatius_status ignatius_flow(const struct ignatius_planner *planner,
                                   const struct ignatius_query *query,
                                   struct ignatius_cell *next,
                                   size_t count);

// Gives a cell's cost in the grid, which for a wall is infinity.
enum ignatius_status ignatius_cost_at(const struct ignatius_planner *planner,
                                      struct ignatius_cell cell,
                                      double *cost);

// Sets "cost", "drain", "station" or "one_way" in all of some cells, or in none.
enum ignatius_status ignatius_set_cells(struct ignatius_planner *planner,
                                        const struct ignatius_cell *cells,
                                        size_t cell_count,
                                        const struct ignatius_setting *changes,
                                        size_t change_count);

// Replaces the links, and drops the index of `ignatius_prepare`.
enum ignatius_status ignatius_set_links(struct ignatius_planner *planner,
                                        const struct ignatius_link *given,
                                        size_t count);

// Builds an index that makes routes quicker to find, on all cores. `cancel` may be NULL.
enum ignatius_status ignatius_prepare(struct ignatius_planner *planner,
                                      const struct ignatius_cancel *cancel);

// Makes a signal that has not been given, which `ignatius_cancel_free` ends.
struct ignatius_cancel *ignatius_cancel_new(void);

// Makes each call that has this signal, now or later, end with `IGNATIUS_CANCELLED`. Any thread may give it.
void ignatius_cancel_give(const struct ignatius_cancel *cancel);

// Ends a signal, which no call may still be using.
void ignatius_cancel_free(struct ignatius_cancel *cancel);

// Ends a route, which may have outlived its planner.
void ignatius_route_free(const struct ignatius_route *route);

// The message of this thread's last call that failed, in UTF-8. It lasts until the next that does.
const char *ignatius_message(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
