// The baselines: what a contestant writes for the two HDU problems, with arrays of any size.
//
//   textbook hdu1026 < input, textbook hdu1072 < input   solve as for the judge
//   textbook FILE                                        takes turns, as src/main.rs does
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <queue>
#include <vector>

const int DOWN[4] = {1, 0, -1, 0}, RIGHT[4] = {0, 1, 0, -1};

int rows, cols;
std::vector<int> cost;  // 0 is a wall
std::vector<signed char> station, came_by;
std::vector<int> most_left;

bool is_open(int row, int col) {
  return row >= 0 && row < rows && col >= 0 && col < cols && cost[row * cols + col] > 0;
}

// A binary heap that closes each cell when it is first touched.
int quickest(int start, int goal) {
  struct Visit {
    int row, col, time;
    bool operator<(const Visit& other) const { return time > other.time; }
  };
  const int rows = ::rows, cols = ::cols, *cost = ::cost.data();
  ::came_by.resize(rows * cols);
  signed char* came_by = ::came_by.data();
  for (int at = 0; at < rows * cols; at++) came_by[at] = cost[at] ? -1 : 4;
  came_by[start] = 4;
  std::priority_queue<Visit> heap;
  heap.push({start / cols, start % cols, 0});
  while (!heap.empty()) {
    Visit here = heap.top();
    heap.pop();
    if (here.row * cols + here.col == goal) return here.time;
    for (int way = 0; way < 4; way++) {
      int row = here.row + DOWN[way], col = here.col + RIGHT[way], at = row * cols + col;
      if (row < 0 || row >= rows || col < 0 || col >= cols || came_by[at] >= 0) continue;
      came_by[at] = way;
      heap.push({row, col, here.time + cost[at]});
    }
  }
  return -1;
}

// Breadth first, entering a cell again only with more left than ever before. The reserve is 1.
int quickest_on_timer(int start, int goal, int capacity) {
  struct Visit {
    int row, col, time, left;
  };
  most_left.assign(rows * cols, 0);
  most_left[start] = capacity;
  std::queue<Visit> queue;
  queue.push({start / cols, start % cols, 0, capacity});
  if (start == goal) return 0;
  for (; !queue.empty(); queue.pop()) {
    Visit here = queue.front();
    if (here.left <= 1) continue;
    for (int way = 0; way < 4; way++) {
      int row = here.row + DOWN[way], col = here.col + RIGHT[way], at = row * cols + col;
      if (!is_open(row, col)) continue;
      if (at == goal) return here.time + 1;
      int left = station[at] ? capacity : here.left - 1;
      if (left <= most_left[at]) continue;
      most_left[at] = left;
      queue.push({row, col, here.time + 1, left});
    }
  }
  return -1;
}

void solve_1026() {
  char line[128];
  while (scanf("%d%d", &rows, &cols) == 2) {
    cost.resize(rows * cols);
    for (int row = 0; row < rows && scanf("%127s", line) == 1; row++)
      for (int col = 0; col < cols; col++)
        cost[row * cols + col] = line[col] == 'X' ? 0 : line[col] == '.' ? 1 : line[col] - '0' + 1;
    int total = quickest(0, rows * cols - 1), second = 0;
    if (total < 0) {
      puts("God please help our poor hero.\nFINISH");
      continue;
    }
    printf("It takes %d seconds to reach the target position, let me show you the way.\n", total);
    std::vector<int> back = {rows * cols - 1};
    for (int at; (at = back.back()) != 0;) back.push_back(at - DOWN[+came_by[at]] * cols - RIGHT[+came_by[at]]);
    for (int step = back.size() - 1; step > 0; step--) {
      int from = back[step], to = back[step - 1];
      printf("%ds:(%d,%d)->(%d,%d)\n", ++second, from / cols, from % cols, to / cols, to % cols);
      for (int fight = 1; fight < cost[to]; fight++) printf("%ds:FIGHT AT (%d,%d)\n", ++second, to / cols, to % cols);
    }
    puts("FINISH");
  }
}

void solve_1072() {
  int cases = 0;
  cost.resize(64);
  station.resize(64);
  for (int read = scanf("%d", &cases); read == 1 && cases-- && scanf("%d%d", &rows, &cols) == 2;) {
    int start = 0, goal = 0;
    for (int at = 0; at < rows * cols && scanf("%d", &cost[at]) == 1; at++) {
      station[at] = cost[at] == 4;
      if (cost[at] == 2) start = at;
      if (cost[at] == 3) goal = at;
    }
    printf("%d\n", quickest_on_timer(start, goal, 6));
  }
}

// The file's layout is described in src/workload.rs.
void time_workload(FILE* file) {
  std::vector<double> numbers;
  for (double number; fread(&number, sizeof number, 1, file) == 1;) numbers.push_back(number);
  rows = numbers[0], cols = numbers[1];
  int capacity = numbers[3], cells = rows * cols;
  cost.assign(&numbers[5], &numbers[5 + cells]);
  station.assign(&numbers[5 + cells], &numbers[5 + 2 * cells]);
  for (double seconds; scanf("%lf", &seconds) == 1; fflush(stdout)) {
    std::vector<int> answers;
    clock_t began = clock();
    int passes = 0;
    for (; clock() - began < seconds * CLOCKS_PER_SEC; passes++) {
      answers.clear();
      for (size_t at = 5 + 2 * cells; at < numbers.size(); at += 4) {
        int start = numbers[at] * cols + numbers[at + 1], goal = numbers[at + 2] * cols + numbers[at + 3];
        answers.push_back(capacity ? quickest_on_timer(start, goal, capacity) : quickest(start, goal));
      }
    }
    printf("{\"ms\": %f, \"costs\": [", 1e3 * (clock() - began) / CLOCKS_PER_SEC / passes / answers.size());
    for (size_t at = 0; at < answers.size(); at++) {
      if (at) printf(",");
      answers[at] < 0 ? printf("null") : printf("%d", answers[at]);
    }
    puts("]}");
  }
}

int main(int count, char** words) {
  if (count != 2) return 2;
  if (!strcmp(words[1], "hdu1026")) solve_1026();
  else if (!strcmp(words[1], "hdu1072")) solve_1072();
  else if (FILE* file = fopen(words[1], "rb")) time_workload(file);
  else return 2;
}
