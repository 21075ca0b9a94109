// How far a moving ball gets before it hits a triangle.
//
// Limits: every triangle is tested, and compared with every other, so give it only those near
// the path. The tolerances suit a scene that lies within about a million radii of the origin.
//
// There is nothing to build. With Node 18 or later:
//
//     geostep grade TASK -- node ball.js         TASK is face, edge, vertex or sweep
//     geostep grade TASK --normal surface -- node ball.js surface

"use strict";

// A path that sinks in by less than this share of the radius only grazes.
const GRAZE = 1e-9;
// Points within this share of the radius count as one. So do directions within this angle.
const SAME = 1e-6;
// starter: const TODO = NaN;

/** Operators such as + do not work on objects, so p0 + t·v is `p0.plus(v.times(t))`. */
class Vector {
  /** @param {number} x @param {number} y @param {number} z */
  constructor(x, y, z) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** @param {Vector} w @returns {Vector} */
  plus(w) {
    return new Vector(this.x + w.x, this.y + w.y, this.z + w.z);
  }

  /** @param {Vector} w @returns {Vector} */
  minus(w) {
    return new Vector(this.x - w.x, this.y - w.y, this.z - w.z);
  }

  /** @returns {Vector} */
  negated() {
    return new Vector(-this.x, -this.y, -this.z);
  }

  /** @param {number} k @returns {Vector} */
  times(k) {
    return new Vector(this.x * k, this.y * k, this.z * k);
  }

  /** @param {number} k @returns {Vector} */
  over(k) {
    return new Vector(this.x / k, this.y / k, this.z / k);
  }

  /** @param {Vector} w @returns {boolean} */
  equals(w) {
    return this.x === w.x && this.y === w.y && this.z === w.z;
  }
}

const ZERO = new Vector(0, 0, 0);

/** @param {Vector} u @param {Vector} w @returns {number} */
function dot(u, w) {
  return u.x * w.x + u.y * w.y + u.z * w.z;
}

/** @param {Vector} u @param {Vector} w @returns {Vector} */
function cross(u, w) {
  return new Vector(u.y * w.z - u.z * w.y, u.z * w.x - u.x * w.z, u.x * w.y - u.y * w.x);
}

/** @param {Vector} u @returns {number} */
function length(u) {
  return Math.sqrt(dot(u, u));
}

/** @param {Vector} u @returns {Vector} */
function unit(u) {
  return u.equals(ZERO) ? ZERO : u.over(length(u));
}

/** @param {Vector[]} points @param {Vector} p @returns {boolean} */
function contains(points, p) {
  return points.some((point) => point.equals(p));
}

class Touch {
  /**
   * @param {number} t
   * @param {Vector} contact
   * @param {Vector} normal Of length 1, from the contact toward the centre.
   * @param {Vector[]} corners Three for a face, two for an edge, one for a vertex.
   */
  constructor(t, contact, normal, corners) {
    this.t = t;
    this.contact = contact;
    this.normal = normal;
    this.corners = corners;
    this.triangle = 0;
  }
}

class Hit {
  /**
   * @param {number} alpha
   * @param {Vector} contact_normal The one to bounce with.
   * @param {Vector} surface_normal
   * @param {Vector} contact Where several points are touched at once, this is one of them.
   * @param {number} triangle The index of a triangle that the contact lies on.
   */
  constructor(alpha, contact_normal, surface_normal, contact, triangle) {
    this.alpha = alpha;
    this.contact_normal = contact_normal;
    this.surface_normal = surface_normal;
    this.contact = contact;
    this.triangle = triangle;
  }
}

// The centre starts at p0 and moves by v, so at time t it is at p0 + t·v. The radius is r.
// starter: // Replace each TODO. The `note` lines send your values to geostep, which checks them.

/**
 * Of length 1, on the side from which the corners run counter-clockwise.
 * @param {Vector} A @param {Vector} B @param {Vector} C @returns {Vector}
 */
function normal(A, B, C) {
  return unit(cross(B.minus(A), C.minus(A))); // starter: return new Vector(TODO, TODO, TODO); // face: (B − A) × (C − A), at length 1
}

/**
 * Rule 1: only a ball that moves toward a triangle's front can hit it.
 * @param {Vector} v @param {number} r @param {Vector} n @returns {boolean}
 */
function toward_front(v, r, n) {
  const v_dot_n = dot(v, n); // starter: const v_dot_n = TODO; // face: v·n
  // note: note("v_dot_n", v_dot_n);
  // Rounding leaves a rolling ball's v·n a hair from 0, on either side. // starter:
  return v_dot_n < -GRAZE * Math.min(r, length(v)); // starter: return true; // TODO face: is v·n < 0? For sweep, leave a margin of GRAZE·r.
}

/**
 * When a ball that passes rule 1 touches the flat part of the triangle.
 * @param {Vector} p0 @param {Vector} v @param {number} r
 * @param {Vector} A @param {Vector} B @param {Vector} C @returns {Touch | null}
 */
function face_test(p0, v, r, A, B, C) {
  const n = normal(A, B, C);
  const dist = dot(p0.minus(A), n); // starter: const dist = TODO; // face: (p0 − A)·n
  // note: note("dist", dist);
  if (dist <= 0) { // starter: if (false) { // TODO face: is the centre on or behind the plane?
    return null;
  }
  const t = Math.max(0, (dist - r) / -dot(v, n)); // starter: const t = TODO; // face: (dist − r) / −v·n. For sweep, a negative t becomes 0.
  // note: note("t", t);
  if (t >= 1) { // starter: if (false) { // TODO face: does the path end first?
    return null;
  }
  const centre = p0.plus(v.times(t)); // starter: const centre = new Vector(TODO, TODO, TODO); // face: p0 + t·v
  // note: note("centre", centre);
  // A sunk ball's centre is less than r from the plane. // starter:
  const contact = centre.minus(n.times(Math.min(r, dist))); // starter: const contact = new Vector(TODO, TODO, TODO); // face: centre − r·n
  // note: note("contact", contact);
  const side_0 = dot(cross(n, B.minus(A)), contact.minus(A)); // starter: const side_0 = TODO; // face: (n × (B − A))·(contact − A)
  const side_1 = dot(cross(n, C.minus(B)), contact.minus(B)); // starter: const side_1 = TODO; // face: the same from B to C
  const side_2 = dot(cross(n, A.minus(C)), contact.minus(C)); // starter: const side_2 = TODO; // face: and from C to A
  // note: note("side_0", side_0);
  // note: note("side_1", side_1);
  // note: note("side_2", side_2);
  if (side_0 < 0 || side_1 < 0 || side_2 < 0) { // starter: if (true) { // TODO face: is any of them negative?
    return null;
  }
  return new Touch(t, contact, n, [A, B, C]);
}

/**
 * The first t on the path at which w + t·v has the length r, if it is getting shorter.
 * @param {Vector} w @param {Vector} v @param {number} r @returns {number | null}
 */
function entry(w, v, r) {
  const a = dot(v, v); // starter: const a = TODO; // edge: v·v
  const b = 2 * dot(w, v); // starter: const b = TODO; // edge: 2 w·v
  const c = dot(w, w) - r * r; // starter: const c = TODO; // edge: w·w − r²
  // note: note("a", a);
  // note: note("b", b);
  // note: note("c", c);
  // Rule 2: it has to be closing in. // starter:
  if (b >= -GRAZE * r * r) { // starter: if (false) { // TODO edge: rule 2 asks for b < 0. Does it fail?
    return null;
  }
  const disc = b * b - 4 * a * c; // starter: const disc = TODO; // edge: b² − 4·a·c
  // note: note("disc", disc);
  // A path that only just dips in gets disc / (8·a·r) deep. // starter: // For sweep: a path that only just dips in gets disc / (8·a·r) deep.
  if (disc <= 8 * a * r * GRAZE * r) { // starter: if (false) { // TODO edge: is disc 0 or less? For sweep, is the dip within GRAZE·r?
    return null;
  }
  const t = Math.max(0, (-b - Math.sqrt(disc)) / (2 * a)); // starter: const t = TODO; // edge: (−b − √disc) / (2·a). For sweep, a negative t becomes 0.
  // note: note("t", t);
  if (t >= 1) { // starter: if (true) { // TODO edge: does the path end first?
    return null;
  }
  return t;
}

/**
 * When the ball touches the edge. Seen down its length, an edge is a point.
 * @param {Vector} p0 @param {Vector} v @param {number} r
 * @param {Vector} A @param {Vector} B @returns {Touch | null}
 */
function edge_test(p0, v, r, A, B) {
  const e = unit(B.minus(A)); // starter: const e = new Vector(TODO, TODO, TODO); // edge: B − A, at length 1
  const v_flat = v.minus(e.times(dot(v, e))); // starter: const v_flat = new Vector(TODO, TODO, TODO); // edge: v' = v − (v·e)·e
  const w_flat = p0.minus(A).minus(e.times(dot(p0.minus(A), e))); // starter: const w_flat = new Vector(TODO, TODO, TODO); // edge: w' is p0 − A, flattened too
  // note: note("e", e);
  // note: note("v_flat", v_flat);
  // note: note("w_flat", w_flat);
  const t = entry(w_flat, v_flat, r);
  if (t === null) {
    return null;
  }
  const centre = p0.plus(v.times(t)); // starter: const centre = new Vector(TODO, TODO, TODO); // edge: p0 + t·v, with the whole move
  const s = dot(centre.minus(A), e) / length(B.minus(A)); // starter: const s = TODO; // edge: (centre − A)·e / |B − A|
  // note: note("centre", centre);
  // note: note("s", s);
  if (s < 0 || s > 1) { // starter: if (true) { // TODO edge: is that beyond an end?
    return null;
  }
  const contact = A.plus(B.minus(A).times(s)); // starter: const contact = new Vector(TODO, TODO, TODO); // edge: A + s·(B − A)
  // note: note("contact", contact);
  return new Touch(t, contact, unit(centre.minus(contact)), [A, B]);
}

/**
 * When the ball touches the vertex.
 * @param {Vector} p0 @param {Vector} v @param {number} r @param {Vector} V @returns {Touch | null}
 */
function vertex_test(p0, v, r, V) {
  const w = p0.minus(V); // starter: const w = new Vector(TODO, TODO, TODO); // vertex: p0 − V
  // note: note("w", w);
  const t = entry(w, v, r);
  if (t === null) {
    return null;
  }
  return new Touch(t, V, unit(w.plus(v.times(t))), [V]); // starter: return null; // TODO vertex: new Touch(t, V, the unit arrow from V to the centre, [V])
}

/**
 * Whether the touch is the triangle's nearest point. In a sunk ball it need not be.
 * @param {Touch} touch @param {Vector[]} triangle @returns {boolean}
 */
function is_nearest(touch, triangle) {
  // cut
  for (const corner of triangle) {
    const way = corner.minus(touch.contact);
    if (!contains(touch.corners, corner) && dot(way, touch.normal) > SAME * length(way)) {
      return false;
    }
  }
  // end cut
  // starter: // TODO sweep: with t = 0 it is not, if the way from the contact to one of the other
  // starter: // corners has a positive dot product with the normal.
  return true;
}

/**
 * Whether the touch is on an edge or vertex of the face or edge with these corners.
 * @param {Touch} touch @param {Vector[]} corners @returns {boolean}
 */
function on_rim(touch, corners) {
  return touch.corners.length < corners.length && touch.corners.every((p) => contains(corners, p));
}

/**
 * The touches at time alpha, one for each distinct point.
 * @param {Vector} v @param {number} r @param {Touch[]} touches @param {number} alpha
 * @returns {Touch[]}
 */
function contacts(v, r, touches, alpha) {
  const tied = touches.filter((touch) => (touch.t - alpha) * length(v) <= GRAZE * r);
  // cut
  /** @type {Touch[]} */
  const kept = [];
  for (const touch of tied) {
    const repeated = kept.some((other) => length(touch.contact.minus(other.contact)) <= SAME * r);
    if (!repeated && !tied.some((other) => on_rim(touch, other.corners))) {
      kept.push(touch);
    }
  }
  return kept;
  // end cut
  // starter: // TODO sweep: keep them all, but for repeats and for any that is on_rim of another.
  // starter: return tied.slice(0, 1);
}

// starter: // The rest is written for you.
// starter:
/**
 * Whether the list has the triangle ABC, starting from any of its corners.
 * @param {Vector[][]} triangles @param {Vector} A @param {Vector} B @param {Vector} C
 * @returns {boolean}
 */
function is_listed(triangles, A, B, C) {
  return [[A, B, C], [B, C, A], [C, A, B]].some((turned) =>
    triangles.some((triangle) => triangle.every((p, k) => p.equals(turned[k]))),
  );
}

/**
 * The mean direction, or zero where they cancel.
 * @param {Vector[]} normals @returns {Vector}
 */
function mean(normals) {
  const total = normals.reduce((sum, n) => sum.plus(n), ZERO);
  return length(total) > GRAZE ? unit(total) : ZERO;
}

/**
 * What stops the ball, if anything does.
 * @param {Vector} p0 @param {Vector} v @param {number} r @param {Vector[][]} triangles
 * @returns {Hit | null}
 */
function sweep(p0, v, r, triangles) {
  /** @type {Vector[][]} */
  const faces = [];
  /** @type {Touch[]} */
  const touches = [];
  for (const [index, triangle] of triangles.entries()) {
    const [A, B, C] = triangle;
    const n = normal(A, B, C);
    if (n.equals(ZERO) || is_listed(faces, A, B, C)) continue;
    faces.push(triangle);
    // note: note("face", index);
    // note: note("n", n);
    const found = [];
    if (toward_front(v, r, n)) {
      found.push(face_test(p0, v, r, A, B, C));
    } else if (!is_listed(triangles, C, B, A)) {
      continue; // The rim of a two-sided triangle is the one exception to rule 1.
    }
    for (let k = 0; k < 3; k++) {
      // note: note("edge", 3 * index + k);
      found.push(edge_test(p0, v, r, triangle[k], triangle[(k + 1) % 3]));
      // note: note("vertex", 3 * index + k);
      found.push(vertex_test(p0, v, r, triangle[k]));
    }
    for (const touch of found) {
      if (touch && is_nearest(touch, triangle)) {
        touch.triangle = index;
        touches.push(touch);
      }
    }
  }
  if (touches.length === 0) return null;

  const alpha = Math.min(...touches.map((touch) => touch.t));
  const kept = contacts(v, r, touches, alpha);
  if (kept.length === 0) return null;
  const surfaces = [];
  for (const touch of kept) {
    const adjacent = faces.filter((face) => on_rim(touch, face));
    const adjacent_normals = adjacent.map(([A, B, C]) => normal(A, B, C));
    surfaces.push(adjacent_normals.length > 0 ? mean(adjacent_normals) : touch.normal);
  }
  const contact_normal = mean(kept.map((touch) => touch.normal));
  return new Hit(alpha, contact_normal, mean(surfaces), kept[0].contact, kept[0].triangle);
}

// The rest talks to `geostep grade`. Leave it out of your own project.

let notes = "";

/**
 * Sends a value along with the answer, for geostep to compare with its own.
 * @param {string} name @param {number | Vector} value
 */
function note(name, value) {
  const text = value instanceof Vector ? `${value.x},${value.y},${value.z}` : value;
  notes += ` ${name}=${text}`;
}

/** @param {number[]} numbers @returns {string} */
function answer(numbers) {
  /** @param {number} i */
  const at = (i) => new Vector(numbers[i], numbers[i + 1], numbers[i + 2]);
  const [r, p0, p1] = [numbers[0], at(1), at(4)];
  const triangles = [];
  for (let i = 8; i < numbers.length; i += 9) triangles.push([at(i), at(i + 3), at(i + 6)]);
  const hit = sweep(p0, p1.minus(p0), r, triangles);
  if (!hit) return "1";
  const n = process.argv.includes("surface") ? hit.surface_normal : hit.contact_normal;
  return `${hit.alpha} ${n.x} ${n.y} ${n.z}`;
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
