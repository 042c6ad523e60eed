// What each of some files may be for. The user says which, since a wrong guess would give a wrong route.

import { t } from "../crates/ignatius-draw/src/replay/page.js";

/** @typedef {{file: File, roles: string[], role: string | null}} Given A file that only serves another has no roles. */

const PLACES = ["stations", "starts", "goals", "vias"];
const PICTURE = /\.(png|pgm|bmp|jpe?g)$/i;
export const ROS = /\.ya?ml$/i;
const SIDE_FILE = /\.(prj|tfw|tifw|tiffw|wld|msk|ovr|aux\.xml)$/i;

/** The roles that each kind of file can have. @type {[RegExp, string[]][]} */
const KINDS = [
  [/\.(tiff?|asc)$/i, ["map", "relief", "heights", "keepout", "drains", "stations", "starts", "goals"]],
  [/\.[ct]sv$/i, ["map", "relief", "heights", "keepout", "drains", "links", ...PLACES]],
  [/\.(geo)?json$/i, ["keepout", ...PLACES]],
  [/(?:)/, ["map", "keepout"]],
];

/** The role that a name suggests, to offer first. @type {[RegExp, string][]} */
const NAMES = [
  [/keep|mask/i, "keepout"],
  [/dock|station|charg/i, "stations"],
  [/link|lift|stair/i, "links"],
  [/via|pick/i, "vias"],
  [/drain/i, "drains"],
  [/height|elev|dem|srtm/i, "heights"],
];

/** @returns {Record<string, string>} */
export const roleWords = () => ({
  map: t("A map of costs"),
  relief: t("A map of heights"),
  heights: t("The map's heights"),
  keepout: t("A keep-out mask"),
  drains: t("The map's drains"),
  links: t("Links"),
  stations: t("Stations"),
  starts: t("Starts"),
  goals: t("Goals"),
  vias: t("Vias"),
});

/** The names of the images that some ROS maps are described with. @param {File[]} files */
export async function imagesOf(files) {
  const texts = await Promise.all(files.filter(({ name }) => ROS.test(name)).map((file) => file.text()));
  return texts.map((text) => /image\s*:\s*["']?(?:.*[/\\])?(.*?\.\w+)["']?\s*(?:#.*)?$/m.exec(text)?.[1] ?? "");
}

/** Each file with the roles that it can have, and the likeliest. A raster has none, as only its maker knows what its numbers are.
 * @param {File[]} files @returns {Promise<Given[]>} */
export async function withRoles(files) {
  const images = await imagesOf(files);
  const serves = (/** @type {string} */ name) => (SIDE_FILE.test(name) && files.length > 1) || (PICTURE.test(name) && images.includes(name));
  const given = files.map((file) => {
    const roles = serves(file.name) ? [] : (KINDS.find(([kind]) => kind.test(file.name))?.[1] ?? []);
    const named = NAMES.find(([name, role]) => name.test(file.name) && roles.includes(role))?.[1];
    return { file, roles, role: named ?? (roles.includes("relief") || !roles.includes("map") ? null : "map") };
  });
  const [first, ...others] = given.filter(({ role }) => role === "map");
  for (const it of others) it.role = null;
  for (const it of first ? [] : given) if (it.role === "heights" && files.length === 1) it.role = "relief";
  return given;
}
