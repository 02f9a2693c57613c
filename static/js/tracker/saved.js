// The changes of one game, kept on the phone. Each battle has its own game, and the bare address has one more.

import { recallOnPhone, rememberOnPhone } from "../parts/storage.js";
import { KINDS, MOST_MODELS } from "./table.js";

const VERSION = 1;
const BATTLE = new URLSearchParams(location.search).get("game") ?? "";
const KEY = `tracker ${BATTLE}`;
let unsaved; // the game, while the browser will not store it

export const isSaved = () => !unsaved;

export function load() {
  const game = unsaved ?? recallOnPhone(KEY);
  return game?.version === VERSION ? game : { version: VERSION, title: "", changes: [] };
}

export function save(game) {
  unsaved = rememberOnPhone(KEY, game) ? undefined : game;
  if (BATTLE && game.title) rememberOnPhone("last tracked", { title: game.title, search: location.search });
}

/** The way back to a battle's game, for someone who has come to the bare address through the tabs. */
export const lastBattle = () => (BATTLE ? null : recallOnPhone("last tracked"));

function isUnit({ key, kind, name, side, count, options }) {
  const isCount = Number.isInteger(count) && count > 0 && count <= MOST_MODELS;
  const isText = [key, name, side].every((each) => typeof each === "string");
  return isCount && isText && Object.hasOwn(KINDS, kind) && Array.isArray(options);
}

/** The title and units that a battle's link carries after its #. Throws if the link is damaged. */
export function linked() {
  const { title, units } = JSON.parse(decodeURIComponent(location.hash.slice(1)));
  if (typeof title !== "string" || !units.every(isUnit)) throw new TypeError("The link is damaged.");
  return { title, units };
}
