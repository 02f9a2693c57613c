// The table is worked out from the list of every change, so an undo only drops the last change.

export const KINDS = JSON.parse(document.getElementById("kinds").textContent);
export const MOST_MODELS = 400;

export class Refused extends Error {}

const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const modelsOn = (units) => units.flatMap((unit) => unit.models);
export const isAlive = (model) => model.wounds > 0;

export function named(models) {
  return models.length > 3 ? plural(models.length, "model") : new Intl.ListFormat("en-GB").format(models.map(nameOf));
}

const nameOf = ({ name }) => name;

function newModel(id, name, kind, armed) {
  const { wounds, exhaustion, arrows, shoots } = KINDS[kind];
  const full = { wounds, exhaustion, arrows: shoots || armed ? arrows : 0 };
  return { id, name, kind, full, ...full };
}

function addUnit(units, { key, kind, name, side, count, options }) {
  const { short, most } = KINDS[kind];
  // Models are numbered across units, so that a number on a base means one model.
  const before = Math.max(0, ...modelsOn(units).map((model) => (model.kind === kind && model.number) || 0));
  const models = [];
  for (let number = before + 1; number <= before + count; number++) {
    const label = most === 1 && number === 1 ? short : `${short} ${number}`;
    const model = { ...newModel(`${key}/${number - before}`, label, kind, options.includes("bow")), number };
    models.push(model);
    if (options.includes("horse")) {
      model.horse = { ...newModel(`${model.id}/horse`, `${label}’s horse`, "horse"), ridden: true };
      models.push(model.horse);
    }
  }
  units.push({ key, name, side, models });
}

function spend(model, points) {
  const horse = model.horse && isAlive(model.horse) ? model.horse : { exhaustion: 0 };
  const left = model.exhaustion + horse.exhaustion;
  if (points > left) {
    const dies = KINDS[model.kind].casts ? " A caster who cannot pay for a spell dies." : "";
    throw new Refused(`${model.name} has only ${left} exhaustion left.${dies}`);
  }
  const fromHorse = Math.min(points, horse.exhaustion);
  horse.exhaustion -= fromHorse;
  model.exhaustion -= points - fromHorse;
}

function shoot(model, arrows) {
  if (arrows > model.arrows) throw new Refused(`${model.name} has ${plural(model.arrows, "arrow")} left.`);
  spend(model, arrows);
  model.arrows -= arrows;
}

const gain = (stat) => (model, amount) => (model[stat] = Math.min(model[stat] + amount, model.full[stat]));

// What each change does to one model, and how it is told.
const FOR_EACH = {
  spend: [spend, (points) => `spent ${points} exhaustion`],
  regain: [gain("exhaustion"), (points) => `regained up to ${points} exhaustion`],
  shoot: [shoot, (arrows) => `shot ${plural(arrows, "arrow")}`],
  restock: [gain("arrows"), () => "got an arrow back"],
  wound: [(model) => (model.wounds -= 1), () => "lost a wound"],
  heal: [gain("wounds"), () => "healed a wound"],
};

function changeModels(units, { type, ids, amount }) {
  const models = modelsOn(units).filter(({ id }) => ids.includes(id));
  const [change, told] = FOR_EACH[type];
  const before = JSON.stringify(models);
  for (const model of models) {
    if (!isAlive(model) && type !== "heal") throw new Refused(`${model.name} is slain.`);
    change(model, amount);
  }
  if (JSON.stringify(models) === before) throw new Refused("No model can have more than it started with.");
  return `${named(models)} ${told(amount)}.`;
}

function remove(units, { ids }) {
  const gone = modelsOn(units).filter(({ id }) => ids.includes(id));
  for (const unit of units) unit.models = unit.models.filter((model) => !gone.includes(model));
  for (const model of modelsOn(units)) if (gone.includes(model.horse)) delete model.horse;
  return `${named(gone)} left the table.`;
}

/** Changes `units`, and says what happened. Throws Refused for a change that the rules do not allow. */
function apply(units, change, added) {
  if (change.type === "remove") return remove(units, change);
  if (change.type === "add") {
    for (const unit of change.units) addUnit(units, unit);
    added.push(...change.units);
    if (modelsOn(units).length > MOST_MODELS) throw new Refused(`The tracker holds ${MOST_MODELS} models at most.`);
    return `Added ${change.units.length > 1 ? plural(change.units.length, "unit") : change.units[0].name}.`;
  }
  if (change.type === "refill") {
    units.length = 0;
    for (const unit of added) addUnit(units, unit);
    return "Every model is back at full strength.";
  }
  if (change.type === "clear") {
    units.length = added.length = 0;
    return "The table was cleared.";
  }
  return changeModels(units, change);
}

/** The units as the changes leave them, and the last change in words. */
export function replay(changes) {
  const [units, added] = [[], []];
  let told = "";
  for (const change of changes) told = apply(units, change, added);
  return { units, told };
}

/** A sentence for each side that has more of a profile than a force may. */
export function overLimits(units) {
  const sentences = [];
  for (const side of new Set(units.map((unit) => unit.side))) {
    const models = modelsOn(units.filter((unit) => unit.side === side));
    for (const [slug, { name, most }] of Object.entries(KINDS)) {
      const count = models.filter(({ kind }) => kind === slug).length;
      if (most && count > most)
        sentences.push(`${side || "The table"} has ${count} × ${name}. A force may have ${most}.`);
    }
  }
  return sentences;
}
