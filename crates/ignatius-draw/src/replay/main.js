// The replay's page: one scene, from the data inside it.

import { inflatePlaces, unpackGround, unpackShading } from "./ground.js";
import { element } from "./page.js";
import { Player } from "./player.js";
import { Timeline } from "./timeline.js";
import { View } from "./view.js";

const data = JSON.parse(element("data").textContent ?? "");
const [ground, shading] = [await unpackGround(data.ground), await unpackShading(data.answer.shading)];
const [starts, goals] = [await inflatePlaces(data.answer.starts), await inflatePlaces(data.answer.goals)];
const route = data.answer.route && (await Timeline.unpack(data.answer.route, ground));
const view = new View();
const player = new Player(view);
view.show({ ground, shading, route, starts, goals, vias: data.answer.vias, outlines: data.answer.outlines });
player.load(route);
player.seek(0);
