// A solution to HDU 1072 with a common mistake. docs/debugging.md finds it.
#include <cstdio>
#include <queue>

struct State {
  int row, col, time, left;
};

int main() {
  int cases, rows, cols, maze[8][8];
  for (scanf("%d", &cases); cases > 0; cases--) {
    bool seen[8][8] = {};
    std::queue<State> queue;
    scanf("%d%d", &rows, &cols);
    for (int row = 0; row < rows; row++)
      for (int col = 0; col < cols; col++) {
        scanf("%d", &maze[row][col]);
        if (maze[row][col] == 2) queue.push({row, col, 0, 6});
      }
    int answer = -1;
    for (; !queue.empty() && answer < 0; queue.pop()) {
      State at = queue.front();
      if (at.row < 0 || at.row >= rows || at.col < 0 || at.col >= cols) continue;
      int cell = maze[at.row][at.col];
      if (cell == 0 || at.left == 0 || seen[at.row][at.col]) continue;
      seen[at.row][at.col] = true;
      if (cell == 3) answer = at.time;
      int left = (cell == 4 ? 6 : at.left) - 1;
      queue.push({at.row - 1, at.col, at.time + 1, left});
      queue.push({at.row + 1, at.col, at.time + 1, left});
      queue.push({at.row, at.col - 1, at.time + 1, left});
      queue.push({at.row, at.col + 1, at.time + 1, left});
    }
    printf("%d\n", answer);
  }
}
