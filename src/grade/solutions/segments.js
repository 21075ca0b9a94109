// Where two segments meet.
//
// Limits: the decisions are exact for whole coordinates up to 2^25 in size. With other numbers,
// rounding can misjudge segments that are nearly parallel or that barely touch, so this fails
// the hard group's `needle` cases. The cure is exact arithmetic, as in the Python version.
//
// There is nothing to build. With Node 18 or later:
//
//     geostep grade segments -- node segments.js

"use strict";
// starter:
// starter: const TODO = NaN;

/** @typedef {{x: number, y: number}} Point */

/** @param {Point} p @param {Point} q @returns {Point} */
function minus(p, q) {
  return { x: p.x - q.x, y: p.y - q.y };
}

/** @param {Point} u @param {Point} w @returns {number} */
function cross(u, w) {
  return u.x * w.y - u.y * w.x;
}

/**
 * Points compare by x, then y. On any one line, that is their order along it.
 * @param {Point} p @param {Point} q @returns {boolean}
 */
function before(p, q) {
  return p.x < q.x || (p.x === q.x && p.y < q.y);
}

/** @param {Point} p @param {Point} q @returns {Point} */
function min(p, q) {
  return before(p, q) ? p : q;
}

/** @param {Point} p @param {Point} q @returns {Point} */
function max(p, q) {
  return before(p, q) ? q : p;
}

/**
 * What p1→p2 and p3→p4 share: no point, one point, or the two ends of an overlap.
 * @param {Point} p1 @param {Point} p2 @param {Point} p3 @param {Point} p4 @returns {Point[]}
 */
function intersect(p1, p2, p3, p4) {
  const [a, b, w] = [minus(p2, p1), minus(p4, p3), minus(p1, p3)];
  const d = cross(a, b); // starter: const d = TODO; // a × b
  // note: note("d", d);
  if (d !== 0) {
    // The lines meet na of the way along a, and nb of the way along b.
    const na = cross(b, w) / d; // starter: const na = TODO; // (b × w) / d
    const nb = cross(a, w) / d; // starter: const nb = TODO; // (a × w) / d
    // note: note("na", na);
    // note: note("nb", nb);
    if (0 <= na && na <= 1 && 0 <= nb && nb <= 1) { // starter: if (false) { // TODO: are both from 0 to 1?
      return [{ x: p1.x + na * a.x, y: p1.y + na * a.y }];
    }
    return [];
  }

  // cut
  // Two separate lines never meet. Both a and b are tested, as either may have length 0.
  if (cross(a, w) !== 0 || cross(b, w) !== 0) return [];

  // On one line, they share what lies between the later start and the earlier end.
  const start = max(min(p1, p2), min(p3, p4));
  const end = min(max(p1, p2), max(p3, p4));
  if (before(end, start)) return [];
  return before(start, end) ? [start, end] : [start];
  // end cut
  // starter: // TODO: with d = 0 they may still lie on one line, or be single points.
  // starter: return [];
}

// The rest talks to `geostep grade`. Leave it out of your own project.

let notes = "";

/**
 * Sends a value along with the answer, for geostep to compare with its own.
 * @param {string} name @param {number} value
 */
function note(name, value) {
  notes += ` ${name}=${value}`;
}

/** @param {number[]} numbers @returns {string} */
function answer(numbers) {
  const [p1, p2, p3, p4] = [0, 2, 4, 6].map((i) => ({ x: numbers[i], y: numbers[i + 1] }));
  const shared = intersect(p1, p2, p3, p4);
  const kind = ["none", "point", "overlap"][shared.length];
  return [kind, ...shared.map((p) => `${p.x} ${p.y}`)].join(" ");
}

/** @param {string} line */
function reply(line) {
  if (line.trim() === "") return;
  notes = "";
  const text = answer(line.trim().split(/\s+/).map(Number));
  console.log(text + notes);
}

// Input comes in chunks, and a chunk may end in the middle of a line.
let unfinished = "";
process.stdin.on("data", (chunk) => {
  const lines = (unfinished + chunk).split("\n");
  unfinished = lines.pop() ?? "";
  lines.forEach(reply);
});
process.stdin.on("end", () => reply(unfinished));
