/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {{source: string, target: string}} Link
 * @typedef {{id: string, width: number, height: number, position?: Point | null}} Shape
 * @typedef {Box & {layer: number, before: Slot[], after: Slot[]}} Slot A node, or the room for an edge that passes a layer.
 */

export const MARGIN = 24;
const ROW_GAP = 22;
const SWEEPS = 4;

/**
 * Puts nodes in layers from left to right, so that edges point right and cross little. A given position wins.
 *
 * @param {Shape[]} shapes @param {Link[]} links Each between two of the shapes. @param {number} gap Between layers.
 * @returns {{boxes: Map<string, Box>, curves: {path: string, middle: Point}[], width: number, height: number}}
 */
export function layOut(shapes, links, gap) {
  const slots = new Map(shapes.map((shape) => [shape.id, slotOf(shape.width, shape.height, 0)]));
  const slot = (/** @type {string} */ id) => /** @type {Slot} */ (slots.get(id));
  const order = dependencyOrder(shapes, links);
  const forward = links.filter(({ source, target }) => order.indexOf(source) < order.indexOf(target));
  for (const id of order) {
    for (const { target } of forward.filter(({ source }) => source === id)) {
      slot(target).layer = Math.max(slot(target).layer, slot(id).layer + 1);
    }
  }
  const passes = new Map(forward.map((link) => [link, join(slot(link.source), slot(link.target))]));
  /** @type {Slot[][]} */
  const layers = [];
  for (const each of [...slots.values(), ...[...passes.values()].flat()]) {
    layers[each.layer] ??= [];
    layers[each.layer].push(each);
  }
  place(layers, gap);
  const placed = new Set(shapes.filter((shape) => shape.position).map((shape) => shape.id));
  for (const { id, position } of shapes) Object.assign(slot(id), position);
  if (placed.size)
    makeRoom(
      [...slots].sort(([a], [b]) => Number(placed.has(b)) - Number(placed.has(a))),
      placed,
    );
  const all = [...slots.values(), ...(placed.size ? [] : [...passes.values()].flat())];
  const loops = links.some(({ source, target }) => slot(target).x <= slot(source).x) ? 2 * MARGIN : 0;
  return {
    boxes: slots,
    curves: links.map((link) => curve(slot(link.source), (!placed.size && passes.get(link)) || [], slot(link.target))),
    width: Math.max(0, ...all.map((box) => box.x + box.width)) + MARGIN,
    height: Math.max(0, ...all.map((box) => box.y + box.height)) + MARGIN + loops,
  };
}

/** @param {number} width @param {number} height @param {number} layer @returns {Slot} */
function slotOf(width, height, layer) {
  return { x: 0, y: 0, width, height, layer, before: [], after: [] };
}

/** Sources before their targets, except for the edges that close a cycle. @param {Shape[]} shapes @param {Link[]} links */
function dependencyOrder(shapes, links) {
  const seen = new Set();
  /** @type {string[]} */
  const order = [];
  const visit = (/** @type {string} */ id) => {
    if (seen.has(id)) return;
    seen.add(id);
    for (const link of links) if (link.source === id) visit(link.target);
    order.unshift(id);
  };
  const targets = new Set(links.map((link) => link.target));
  for (const { id } of [...shapes.filter((shape) => !targets.has(shape.id)), ...shapes]) visit(id);
  return order;
}

/** Makes neighbours of two slots, through a new one in each layer between them. @param {Slot} from @param {Slot} to */
function join(from, to) {
  const between = Array.from({ length: to.layer - from.layer - 1 }, (_, step) => slotOf(0, 0, from.layer + step + 1));
  [...between, to].reduce((left, right) => {
    left.after.push(right);
    right.before.push(left);
    return right;
  }, from);
  return between;
}

/** Moves each slot towards the middle of its neighbours, in sweeps to the right and back. @param {Slot[][]} layers @param {number} gap */
function place(layers, gap) {
  let x = MARGIN;
  for (const layer of layers) {
    const width = Math.max(...layer.map((each) => each.width));
    for (const each of layer) Object.assign(each, { x, width: each.width || width });
    x += width + gap;
    stack(layer, () => 0);
  }
  for (let sweep = 0; sweep <= SWEEPS; sweep++) {
    for (const layer of sweep % 2 ? layers.toReversed() : layers) {
      stack(layer, (each) => mean((sweep % 2 ? each.after : each.before).map(centre)) ?? centre(each));
    }
  }
  const top = Math.min(...layers.flat().map((each) => each.y));
  for (const each of layers.flat()) each.y = Math.round(each.y - top + MARGIN);
}

/** Gives slots the centres that they wish for. Those that would overlap share the error. @param {Slot[]} layer @param {(slot: Slot) => number} wish */
function stack(layer, wish) {
  /** @type {{slots: Slot[], tops: number[], top: number, height: number}[]} */
  const runs = [];
  for (const { each, at } of layer.map((each) => ({ each, at: wish(each) })).sort((a, b) => a.at - b.at)) {
    const top = at - each.height / 2;
    let run = { slots: [each], tops: [top], top, height: each.height + ROW_GAP };
    for (let above = runs.at(-1); above && above.top + above.height > run.top; above = runs.at(-1)) {
      const { slots, height } = above;
      const tops = [...above.tops, ...run.tops.map((wished) => wished - height)];
      run = { slots: [...slots, ...run.slots], tops, top: mean(tops) ?? 0, height: height + run.height };
      runs.pop();
    }
    runs.push(run);
  }
  for (const { slots, top } of runs) {
    let y = top;
    for (const each of slots) {
      each.y = y;
      y += each.height + ROW_GAP;
    }
  }
  layer.sort((a, b) => a.y - b.y);
}

/** Pushes nodes without a position down, until they cover no other. @param {[string, Box][]} boxes @param {Set<string>} placed */
function makeRoom(boxes, placed) {
  boxes.forEach(([id, box], index) => {
    if (placed.has(id)) return;
    for (const [, other] of boxes.slice(0, index).sort(([, a], [, b]) => a.y - b.y)) {
      const apart = Math.abs(centre(box) - centre(other)) >= (box.height + other.height) / 2 + ROW_GAP;
      if (!apart && box.x < other.x + other.width && other.x < box.x + box.width)
        box.y = other.y + other.height + ROW_GAP;
    }
  });
}

/** An edge that points back hangs below its ends. @param {Box} from @param {Box[]} through @param {Box} to */
function curve(from, through, to) {
  if (to.x <= from.x) {
    const [x1, y1, x2, y2] = [from.x + from.width * 0.6, from.y + from.height, to.x + to.width * 0.4, to.y + to.height];
    const low = Math.max(y1, y2) + 2 * MARGIN;
    const middle = { x: (x1 + x2) / 2, y: (y1 + y2 + 6 * low) / 8 };
    return { path: `M${x1} ${y1}C${x1} ${low} ${x2} ${low} ${x2} ${y2}`, middle };
  }
  let end = { x: from.x + from.width, y: centre(from) };
  let path = `M${end.x} ${end.y}`;
  let middle = end;
  for (const box of [...through, to]) {
    const bend = Math.max(24, (box.x - end.x) / 2);
    path += `C${end.x + bend} ${end.y} ${box.x - bend} ${centre(box)} ${box.x} ${centre(box)}`;
    if (box === (through[0] ?? to)) middle = { x: (end.x + box.x) / 2, y: (end.y + centre(box)) / 2 };
    end = { x: box.x + box.width, y: centre(box) };
    if (box !== to) path += `H${end.x}`;
  }
  return { path, middle };
}

/** @param {Box} box */
function centre(box) {
  return box.y + box.height / 2;
}

/** @param {number[]} values */
function mean(values) {
  return values.length ? values.reduce((sum, value) => sum + value) / values.length : undefined;
}
