// Whether a point is in a polygon, by the even-odd rule.
//
// Limits: exact for whole coordinates up to 2^25 in size. With other numbers, rounding can
// misjudge a point that is very near an edge, so this fails the hard group's `needle` cases.
// The cure is exact arithmetic, as in the Python version.
//
// There is nothing to build. With Node 18 or later:
//
//     geostep grade polygon -- node polygon.js

"use strict";

/** @typedef {{x: number, y: number}} Point */

/**
 * Where q lies. The ring may run either way, repeat its first point, and cross itself.
 * @param {Point} q @param {Point[]} ring @returns {"inside" | "outside" | "boundary"}
 */
function locate(q, ring) {
  let count = 0;
  // cut
  for (const [i, a] of ring.entries()) {
    const b = ring[(i + 1) % ring.length];

    // Positive when q is on the left hand of someone who walks from a to b.
    const side = (b.x - a.x) * (q.y - a.y) - (b.y - a.y) * (q.x - a.x);
    const between = (a.x - q.x) * (b.x - q.x) + (a.y - q.y) * (b.y - q.y) <= 0;
    if (side === 0 && between) return "boundary";

    // A vertex on the ray counts as below it, so a ring that passes through it counts once.
    const straddles = (a.y > q.y) !== (b.y > q.y);
    const to_the_right = (side > 0) === (b.y > a.y);
    if (straddles && to_the_right) count += 1;
  }
  // end cut
  // starter: // TODO: count the edges that a ray from q to the right crosses. Then handle a q
  // starter: // that is on an edge, and a ray that goes through a vertex.
  // note: note("count", count);
  return count % 2 === 1 ? "inside" : "outside";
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
  const ring = [];
  for (let i = 3; i < numbers.length; i += 2) ring.push({ x: numbers[i], y: numbers[i + 1] });
  return locate({ x: numbers[0], y: numbers[1] }, ring);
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
