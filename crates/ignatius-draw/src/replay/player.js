// The clock, and everything that follows it: controls, gauge, chart and itinerary.

const [scrubber, speed, chart, itinerary] = ["scrubber", "speed", "chart", "itinerary"].map(element);
const player = { time: 0, playing: false, lastFrame: 0, frameDue: false };

/** At normal speed a short route takes a few steps a second, and none lasts over half a minute. */
const timePerSecond = route.cost / Math.min(30, Math.max(last, route.fights ? route.cost : 0, 1) / 2.5);

function seek(time) {
  player.time = Math.min(Math.max(time, 0), route.cost);
  if (player.time === route.cost) player.playing = false;
  showReadings(stateAt(player.time));
  redraw();
}

function play(playing) {
  Object.assign(player, { playing, lastFrame: performance.now() });
  seek(playing && player.time === route.cost ? 0 : player.time);
}

/** Goes to the next or the previous arrival or, where there are fights, second. */
function stepBy(sign) {
  const { time } = player;
  const arrival = arrivalAt(time);
  player.playing = false;
  if (route.fights) seek(sign > 0 ? Math.floor(time) + 1 : Math.ceil(time) - 1);
  else if (sign > 0) seek(elapsed[Math.min(arrival + 1, last)]);
  else seek(elapsed[time > elapsed[arrival] ? arrival : Math.max(arrival - 1, 0)]);
}

function redraw() {
  if (player.frameDue) return;
  player.frameDue = true;
  requestAnimationFrame(() => {
    player.frameDue = false;
    if (player.playing) {
      const seconds = Math.min((performance.now() - player.lastFrame) / 1000, 0.25);
      player.lastFrame = performance.now();
      seek(player.time + seconds * timePerSecond * speed.value);
    }
    drawMap(stateAt(player.time));
    if (hasBudget) drawChart();
  });
}

function showReadings(state) {
  element("play").textContent = player.playing ? "Pause" : "Play";
  element("clock").textContent = short(player.playing && route.cost > 5 ? +player.time.toFixed(1) : player.time);
  element("doing").textContent = state.doing;
  scrubber.value = player.time;
  showItinerary(state.arrival);
  if (!hasBudget) return;
  const gauge = element("gauge");
  element("left").textContent = short(player.playing && route.capacity > 5 ? +state.left.toFixed(1) : state.left);
  gauge.ariaValueNow = state.left;
  gauge.firstChild.style.width = `${(100 * state.left) / (route.capacity || 1)}%`;
  gauge.firstChild.style.background = route.shades[shadeOf(state.left)];
}

/** Only a page of rows exists at a time, so a route of any length stays smooth. */
const PAGE = 200;
let page = null;

function showItinerary(arrival) {
  const first = Math.floor(arrival / (PAGE / 2)) * (PAGE / 2) - PAGE / 4;
  if (page?.first !== first) {
    const arrivals = Array.from({ length: PAGE }, (_, i) => first + i).filter((i) => i >= 0 && i <= last);
    page = { first, rows: new Map(arrivals.map((i) => [i, itineraryRow(i)])) };
    itinerary.replaceChildren(...page.rows.values());
  }
  const row = page.rows.get(arrival);
  if (row === page.current) return;
  page.current?.removeAttribute("aria-current");
  (page.current = row).ariaCurrent = "step";
  itinerary.scrollTop = row.offsetTop - itinerary.offsetTop - itinerary.clientHeight / 3;
}

function itineraryRow(arrival) {
  const fight = route.fights && arrival > 0 ? elapsed[arrival] - departure(arrival - 1) - 1 : 0;
  const place = cellName(rows[arrival], cols[arrival]);
  const what = `${arrival ? "to" : "start at"} ${place}${fight ? `, fight ${short(fight)}` : ""}${refillsAt(arrival) ? ", refill" : ""}`;
  const row = document.createElement("li");
  for (const text of [short(elapsed[arrival]), what, hasBudget ? `${short(left[arrival])} left` : ""]) {
    row.appendChild(document.createElement("span")).textContent = text;
  }
  row.onclick = () => seek(elapsed[arrival]);
  return row;
}

let curve = null;

function drawChart() {
  const pen = cleared(chart);
  const [width, height] = [chart.clientWidth, chart.clientHeight];
  const x = (time) => 1 + ((width - 2) * time) / (route.cost || 1);
  const y = (amount) => height - 16 - ((height - 20) * amount) / (route.capacity || 1);
  if (curve?.width !== width) {
    curve = { width, path: new Path2D() };
    const stride = Math.ceil((last + 1) / 4000);
    for (let arrival = 0; arrival <= last; arrival += stride) {
      curve.path.lineTo(x(elapsed[arrival]), y(left[arrival]));
      curve.path.lineTo(x(departure(arrival)), y(leftOnLeaving(arrival)));
    }
  }
  Object.assign(pen, { fillStyle: "#f3f4f6" }).fillRect(0, 0, width, y(0));
  Object.assign(pen, { fillStyle: "#f6dcc8" }).fillRect(0, y(route.reserve), width, y(0) - y(route.reserve));
  Object.assign(pen, { strokeStyle: "#0072b2", lineWidth: 2, lineJoin: "round" }).stroke(curve.path);
  Object.assign(pen, { fillStyle: INK }).fillRect(x(player.time) - 1, 0, 2, y(0));
  Object.assign(pen, { fillStyle: "#5d6675", font: "11px sans-serif" }).fillText("0", 0, height - 2);
  Object.assign(pen, { textAlign: "center" }).fillText("budget over time", width / 2, height - 2);
  Object.assign(pen, { textAlign: "right" }).fillText(short(route.cost), width, height - 2);
}

const changeSpeed = (sign) => (speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + sign, 0), speed.length - 1));

/** Each action, with its button and its keys. */
const actions = [
  ["play", [" ", "k"], () => play(!player.playing)],
  ["back", ["ArrowLeft"], () => stepBy(-1)],
  ["forward", ["ArrowRight"], () => stepBy(1)],
  ["zoom-in", ["+", "="], () => zoom(1.5)],
  ["zoom-out", ["-"], () => zoom(1 / 1.5)],
  ["zoom-fit", ["0"], fit],
  [null, ["Home"], () => seek(0)],
  [null, ["End"], () => seek(route.cost)],
  [null, ["["], () => changeSpeed(-1)],
  [null, ["]"], () => changeSpeed(1)],
];

for (const [button, , act] of actions) {
  if (button) element(button).onclick = () => (act(), redraw());
}
addEventListener("keydown", (event) => {
  const action = actions.find(([, keys]) => keys.includes(event.key));
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action[2]();
  redraw();
});
// Firefox would also press the button that has the focus.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
scrubber.max = route.cost;
scrubber.oninput = () => ((player.playing = false), seek(+scrubber.value));
chart.onpointerdown = chart.onpointermove = (event) => event.buttons && seek((route.cost * event.offsetX) / chart.clientWidth);
watchPointers(redraw);
new ResizeObserver(() => (fit(), redraw())).observe(canvas);

element("total").textContent = short(route.cost);
element("capacity").textContent = element("gauge").ariaValueMax = short(route.capacity ?? 0);
element("dear").hidden = map.costs.length < 2;
for (const part of document.querySelectorAll(".budget")) part.hidden = !hasBudget;
seek(0);
