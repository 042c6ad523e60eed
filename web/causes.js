// The engine's own messages in Chinese, phrase by phrase. A phrase that is not here stays in English.

/** `{0}` and so on stand for a number or a place. Earlier phrases go first. */
const PHRASES = Object.entries({
  "after case {0}, line {1}: ": "第 {0} 组之后，第 {1} 行：",
  "case {0}, line {1}: ": "第 {0} 组，第 {1} 行：",
  "line {0}, column {1}: ": "第 {0} 行第 {1} 列：",
  "case {0}: ": "第 {0} 组：",
  "line {0}: ": "第 {0} 行：",

  "the one case is right": "这一组是对的",
  "all {0} cases are right": "{0} 组全部正确",
  ", but line {0} is blank or has stray blanks, which the real judge may call a presentation error": "，但第 {0} 行是空行或有多余的空格，评测机可能判为格式错误",
  "it says that there is no route, but one takes {0} s": "输出说没有路线，但 {0} 秒可以到达",
  "it says {0} s, but the itinerary takes {1} s": "输出说要 {0} 秒，但列出的路线用了 {1} 秒",
  "the route is legal but takes {0} s, where {1} s is possible": "路线合法，但用了 {0} 秒，最少只要 {1} 秒",
  "the start is a wall, so there is no route": "起点是墙，所以没有路线",
  "the clock says {0}s, but this is second {1}": "写的是第 {0} 秒，实际是第 {1} 秒",
  "a fight at {0}, but the hero is at {1}": "在 {0} 战斗，但人在 {1}",
  "a fight at {0}, where there is nothing left to fight": "在 {0} 战斗，但那里已经没有怪物",
  "a step from {0}, but the hero is at {1}": "从 {0} 出发，但人在 {1}",
  "a step to {0}, which is outside the maze": "走到了迷宫外的 {0}",
  "a jump from {0} to {1}, which is not its neighbour": "从 {0} 跳到了不相邻的 {1}",
  "a step into the wall at {0}": "走进了 {0} 的墙",
  "the fight at {0} is cut short by {1} s": "在 {0} 的战斗少打了 {1} 秒",
  "the route ends at {0}, not at the target {1}": "路线停在 {0}，而终点是 {1}",
  "the answer is ": "答案是 ",
  "no route is that quick": "没有这么快的路线",
  "there is a quicker route": "还有更快的路线",
  "no route gets out in time": "没有路线能及时到达",
  "there is a way out": "其实有路可走",
  "no friend can reach Angel": "没有朋友能到达 Angel",
  "a friend can reach Angel": "有朋友能到达 Angel",
  "the target cannot be reached": "目标无法到达",
  "the target can be reached": "目标可以到达",
  "a time or ": "一个时间或 ",
  "the output ends where ": "输出提前结束，缺少 ",
  " should be": "",
  "the end of the output": "输出结束",
  "a step or a fight": "一步移动或一次战斗",

  "the file ends, but its first line promises {0} cases": "输入已结束，但第一行说有 {0} 组",
  "there is more after case {0}, the last that the first line promises": "第一行说只有 {0} 组，但后面还有内容",
  "; correct that count, or add the rest": "；请改正组数，或补上其余部分",
  "; correct that count, or remove the rest": "；请改正组数，或删去多余部分",
  "there is more after the one case; give each its own file": "这道题每个文件只有一组数据，但后面还有内容",
  "the file ends after {0} of its {1} x {2} cells": "应有 {1} x {2} 个格子，但读到 {0} 个就结束了",
  "this row's length is {0}, but the maze is {1} wide": "这一行有 {0} 格，但迷宫宽 {1} 格",
  "this row's length is {0}, but the map is {1} wide": "这一行有 {0} 格，但地图宽 {1} 格",
  "; correct the row, or the size above it": "；请改正这一行或上面的尺寸",
  "; make all rows the same length, or check --format": "；请让各行一样长，或检查 --format",
  " is no cell; a cell is ": " 不是合法的格子；格子可以是 ",
  "this is an input for ": "这是题目 ",
  ": choose that problem": " 的输入，请选择该题",
  "the number of cases": "数据组数",
  "the number of rows": "行数",
  "the number of columns": "列数",
  ", but the file ends": "，但输入已结束",
  ", but found ": "，实际是 ",
  "expected ": "应为 ",

  "the initial budget must be from 0 to the capacity, not {0}": "初始余量应在 0 和容量之间，不能是 {0}",
  "reserve must be at most the capacity, not {0}": "保留量不能超过容量，不能是 {0}",
  "there is not enough memory for ": "内存不够：",
  "the map, which": "地图",
  "the search, which": "搜索",
  "the output, which": "输出",
  " needs {0} MB or more": "至少需要 {0} MB",
  " needs {0} GB or more": "至少需要 {0} GB",
  ", not ": "，不是 ",
}).map(([english, chinese]) => ({ pattern: new RegExp(english.replace(/\{\d\}/g, "([-\\d.,()]+)"), "g"), chinese }));

/** What a message quotes is the user's own text, and stays. @param {string} message */
export function inPageLanguage(message) {
  if (document.documentElement.lang !== "zh") return message;
  const translate = (/** @type {string} */ words) =>
    PHRASES.reduce((text, { pattern, chinese }) => text.replace(pattern, (_, ...parts) => chinese.replace(/\{(\d)\}/g, (_, at) => parts[at])), words);
  return message.split("`").map((words, at) => (at % 2 ? words : translate(words))).join("`");
}
