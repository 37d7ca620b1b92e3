// Draws the stages of a statement from left to right. Each stage comes after those that it depends on.
import { svg } from "./dom.js";
import { duration, shorten } from "./format.js";

const WIDTH = 176;
const HEIGHT = 72;
const COLUMN_GAP = 44;
const ROW_GAP = 16;
const MARGIN = 16;

/** A stage stands just left of its first reader, which keeps most arrows short. */
function distancesFromEnd(stages) {
  const distances = stages.map(() => 0);
  for (let stage = stages.length - 1; stage >= 0; --stage) {
    for (const dependency of stages[stage].dependencies) {
      distances[dependency] = Math.max(distances[dependency], distances[stage] + 1);
    }
  }
  return distances;
}

/** An arrow that crosses columns gets a slot of no height in each, so that it passes behind no box. */
function makeSlots(stages) {
  const distances = distancesFromEnd(stages);
  const columns = Array.from({ length: Math.max(...distances) + 1 }, () => []);
  const add = (distance, height) => {
    const x = MARGIN + (columns.length - 1 - distance) * (WIDTH + COLUMN_GAP);
    return columns[distance][columns[distance].push({ x, height, readers: [] }) - 1];
  };
  const boxes = distances.map((distance) => add(distance, HEIGHT));
  const arrows = stages.flatMap((stage, reader) => stage.dependencies.map((dependency) => {
    const path = [boxes[reader]];
    for (let distance = distances[reader] + 1; distance <= distances[dependency]; ++distance) {
      const slot = distance === distances[dependency] ? boxes[dependency] : add(distance, 0);
      slot.readers.push(path[0]);
      path.unshift(slot);
    }
    return path;
  }));
  return { columns, boxes, arrows };
}

/** Orders each column by where its readers are, which avoids most crossings. Returns the drawing's height. */
function placeSlots(columns) {
  const heightOf = (column) => column.reduce((sum, slot) => sum + slot.height + ROW_GAP, -ROW_GAP);
  const pull = ({ readers }) => readers.reduce((sum, reader) => sum + reader.y / readers.length, 0);
  const height = Math.max(...columns.map(heightOf)) + 2 * MARGIN;
  for (const column of columns) {
    let top = (height - heightOf(column)) / 2;
    for (const slot of column.sort((one, other) => pull(one) - pull(other))) {
      slot.y = top + slot.height / 2;
      top += slot.height + ROW_GAP;
    }
  }
  return height;
}

function drawArrow(path) {
  const curves = path.slice(1).map(({ x, y }, place) => {
    const middle = x - COLUMN_GAP / 2;
    return `H${x - COLUMN_GAP} C${middle},${path[place].y} ${middle},${y} ${x - 7},${y}`;
  });
  const d = `M${path[0].x + WIDTH},${path[0].y} ${curves.join(" ")}`;
  return svg("path", { class: "arrow", d, "marker-end": "url(#arrowhead)" });
}

/** Those that it reads or writes, without their database. */
function tablesOf({ map, reduce }) {
  const details = [...map, ...reduce].flatMap((operator) => operator.details);
  return [...new Set(details.map((line) => line.match(/^(?:table|\s*name): \w+\.(.+)/)?.[1]).filter(Boolean))];
}

function drawBox(stage, { x, y }, inputs, choose) {
  const time = stage.state === "waiting" ? "" : duration(stage.seconds);
  const label = [stage.name, stage.kind, stage.state, time, inputs.length > 0 && `after ${inputs.join(" and ")}`];
  const attributes = {
    class: `stage ${stage.state}`,
    transform: `translate(${x} ${y - HEIGHT / 2})`,
    tabindex: 0,
    role: "button",
    "aria-label": label.filter(Boolean).join(", "),
    "data-key": stage.name,
    onclick: choose,
    onkeydown: (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), choose()),
  };
  const tables = tablesOf(stage);
  const done = stage.state === "running" && stage.splits > 0 ? stage.finished_splits / stage.splits : 0;
  return svg(
    "g", attributes,
    svg("title", {}, [attributes["aria-label"], ...tables].join("\n")),
    svg("rect", { width: WIDTH, height: HEIGHT, rx: 8 }),
    svg("text", { x: 12, y: 22, class: "name" }, stage.name),
    svg("text", { x: WIDTH - 12, y: 22, class: "time" }, time),
    svg("text", { x: 12, y: 41 }, stage.state === "finished" ? stage.kind : `${stage.kind} · ${stage.state}`),
    svg("text", { x: 12, y: 59, class: "tables" }, shorten(tables.join(", "), 21)),
    done > 0 && svg("path", { class: "done", d: `M8,${HEIGHT - 5} h${done * (WIDTH - 16)}` }),
  );
}

/** `choose` gets the place of a stage that was clicked. */
export function drawDag(stages, choose) {
  const { columns, boxes, arrows } = makeSlots(stages);
  const height = placeSlots(columns);
  const width = columns.length * (WIDTH + COLUMN_GAP) - COLUMN_GAP + 2 * MARGIN;
  const head = { id: "arrowhead", markerUnits: "userSpaceOnUse", markerWidth: 7, markerHeight: 8, refY: 4 };
  const inputsOf = (stage) => stage.dependencies.map((dependency) => stages[dependency].name);
  const drawing = svg(
    "svg", { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "Stages" },
    svg("marker", head, svg("path", { d: "M0,0 L7,4 L0,8 z" })),
    arrows.map(drawArrow),
    stages.map((stage, place) => drawBox(stage, boxes[place], inputsOf(stage), () => choose(place))),
  );
  // A wide drawing shrinks while it stays legible, and then scrolls.
  drawing.style.maxWidth = `${width}px`;
  drawing.style.minWidth = `${width * 0.75}px`;
  return drawing;
}
