// More baselines: the breadth-first searches that a contestant writes for the four problems with a state.
//
//   searches PROBLEM < input
#include <cstdio>
#include <cstring>
#include <queue>

const int DOWN[4] = {1, 0, -1, 0}, RIGHT[4] = {0, 1, 0, -1};
int rows, cols, limit;
char maze[1000][1002];

struct State {
  int row, col, rest, time;
};

bool is_inside(int row, int col) { return row >= 0 && row < rows && col >= 0 && col < cols; }

bool read_rows(int count) {
  for (int row = 0; row < count; row++)
    if (scanf("%s", maze[row]) != 1) return false;
  return true;
}

bool finds_princess() {
  bool seen[2][10][10] = {{{true}}};
  std::queue<State> queue;
  for (queue.push({0, 0, 0, 0}); !queue.empty() && queue.front().time <= limit; queue.pop()) {
    State at = queue.front();
    if (maze[at.rest * rows + at.row][at.col] == 'P') return true;
    for (int way = 0; way < 4; way++) {
      int row = at.row + DOWN[way], col = at.col + RIGHT[way], floor = at.rest;
      if (!is_inside(row, col)) continue;
      if (maze[floor * rows + row][col] == '#') floor = 1 - floor;
      char cell = maze[floor * rows + row][col];
      if (cell == '*' || cell == '#' || seen[floor][row][col]) continue;
      seen[floor][row][col] = true;
      queue.push({row, col, floor, at.time + 1});
    }
  }
  return false;
}

// Each round of the search goes straight on as far as it can.
bool turns_little(State start, State goal) {
  static bool seen[100][100];
  memset(seen, 0, sizeof seen);
  seen[start.row][start.col] = true;
  std::queue<State> queue;
  for (queue.push(start); !queue.empty() && queue.front().time <= limit && !seen[goal.row][goal.col]; queue.pop()) {
    State at = queue.front();
    for (int way = 0; way < 4; way++) {
      int row = at.row + DOWN[way], col = at.col + RIGHT[way];
      for (; is_inside(row, col) && maze[row][col] == '.'; row += DOWN[way], col += RIGHT[way]) {
        if (!seen[row][col]) queue.push({row, col, 0, at.time + 1});
        seen[row][col] = true;
      }
    }
  }
  return seen[goal.row][goal.col];
}

int escape_with_keys() {
  static bool seen[1024][20][20];
  memset(seen, 0, sizeof seen);
  std::queue<State> queue;
  for (int at = 0; at < rows * cols; at++)
    if (maze[at / cols][at % cols] == '@') queue.push({at / cols, at % cols, 0, 0});
  for (; !queue.empty() && queue.front().time < limit; queue.pop()) {
    State at = queue.front();
    if (maze[at.row][at.col] == '^') return at.time;
    for (int way = 0; way < 4; way++) {
      int row = at.row + DOWN[way], col = at.col + RIGHT[way], keys = at.rest;
      if (!is_inside(row, col)) continue;
      char cell = maze[row][col];
      if (cell >= 'a' && cell <= 'j') keys |= 1 << (cell - 'a');
      if (cell == '*' || (cell >= 'A' && cell <= 'J' && !(keys >> (cell - 'A') & 1)) || seen[keys][row][col]) continue;
      seen[keys][row][col] = true;
      queue.push({row, col, keys, at.time + 1});
    }
  }
  return -1;
}

// One queue for both, with the fire ahead of Joe.
int escape_from_fire() {
  std::queue<State> queue;
  for (char symbol : {'F', 'J'})
    for (int row = 0; row < rows; row++)
      for (int col = 0; col < cols; col++)
        if (maze[row][col] == symbol) queue.push({row, col, symbol, 0});
  for (; !queue.empty(); queue.pop()) {
    State at = queue.front();
    for (int way = 0; way < 4; way++) {
      int row = at.row + DOWN[way], col = at.col + RIGHT[way];
      if (!is_inside(row, col)) {
        if (at.rest == 'J') return at.time + 1;
      } else if (maze[row][col] == '.') {
        maze[row][col] = at.rest;
        queue.push({row, col, at.rest, at.time + 1});
      }
    }
  }
  return -1;
}

int main(int count, char** words) {
  if (count != 2) return 2;
  if (!strcmp(words[1], "hdu1429")) {
    while (scanf("%d%d%d", &rows, &cols, &limit) == 3 && read_rows(rows)) printf("%d\n", escape_with_keys());
    return 0;
  }
  int cases = 0;
  for (int read = scanf("%d", &cases); read == 1 && cases-- && scanf("%d%d", &rows, &cols) == 2;) {
    State start = {}, goal = {};
    if (!strcmp(words[1], "hdu2102")) {
      if (scanf("%d", &limit) == 1 && read_rows(2 * rows)) puts(finds_princess() ? "YES" : "NO");
    } else if (!strcmp(words[1], "hdu1728")) {
      if (!read_rows(rows) || scanf("%d%d%d%d%d", &limit, &start.col, &start.row, &goal.col, &goal.row) != 5) return 1;
      start.row--, start.col--, goal.row--, goal.col--;
      puts(turns_little(start, goal) ? "yes" : "no");
    } else if (read_rows(rows)) {
      int time = escape_from_fire();
      time < 0 ? puts("IMPOSSIBLE") : printf("%d\n", time);
    }
  }
}
