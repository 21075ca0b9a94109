// piece: imports


// piece: head
class Vector {
    /** @param {number} x @param {number} y @param {number} [z] */
    constructor(x, y, z = 0) {
        Object.assign(this, { x, y, z });
    }

    /** @param {Vector} w */
    plus(w) {
        return new Vector(this.x + w.x, this.y + w.y, this.z + w.z);
    }

    /** @param {Vector} w */
    minus(w) {
        return new Vector(this.x - w.x, this.y - w.y, this.z - w.z);
    }

    /** @param {number} k */
    times(k) {
        return new Vector(this.x * k, this.y * k, this.z * k);
    }

    /** @param {number} k */
    over(k) {
        return new Vector(this.x / k, this.y / k, this.z / k);
    }

    negated() {
        return new Vector(-this.x, -this.y, -this.z);
    }

    /** @param {Vector} w */
    equals(w) {
        return this.x === w.x && this.y === w.y && this.z === w.z;
    }

    // Without this, u + w would quietly make a string, and t * v a NaN.
    valueOf() {
        throw new TypeError("for vectors, write u.plus(w), u.minus(w), u.times(k) or u.over(k)");
    }
}

// piece: TODO
const TODO = NaN;

// piece: TODO_VECTOR
const TODO_VECTOR = new Vector(TODO, TODO, TODO);

// piece: PI
const PI = Math.PI;

// piece: sqrt
const sqrt = Math.sqrt;

// piece: abs
const abs = Math.abs;

// piece: floor
const floor = Math.floor;

// piece: sin
const sin = Math.sin;

// piece: cos
const cos = Math.cos;

// piece: tan
const tan = Math.tan;

// piece: asin
const asin = Math.asin;

// piece: acos
const acos = Math.acos;

// piece: min
const min = Math.min;

// piece: max
const max = Math.max;

// piece: atan2
const atan2 = Math.atan2;

// piece: pow
const pow = Math.pow;

// piece: sign
const sign = Math.sign;

// piece: edges
/**
 * Each corner with the next, and the last with the first.
 * @type {<T>(...rings: T[][]) => T[][]}
 */
const edges = (...rings) => rings.flatMap((ring) => ring.map((p, i) => [p, ring[(i + 1) % ring.length]]));

// piece: dot
/** @type {(u: Vector, w: Vector) => number} */
const dot = (u, w) => u.x * w.x + u.y * w.y + u.z * w.z;

// piece: cross
/** @type {(u: Vector, w: Vector) => Vector} */
const cross = (u, w) => new Vector(u.y * w.z - u.z * w.y, u.z * w.x - u.x * w.z, u.x * w.y - u.y * w.x);

// piece: cross2
/** @type {(u: Vector, w: Vector) => number} */
const cross2 = (u, w) => u.x * w.y - u.y * w.x;

// piece: length
/** @type {(u: Vector) => number} */
const length = (u) => sqrt(u.x * u.x + u.y * u.y + u.z * u.z);

// piece: unit
/** @type {(u: Vector) => Vector} */
const unit = (u) => u.over(length(u));

// piece: perp
/** @type {(u: Vector) => Vector} */
const perp = (u) => new Vector(-u.y, u.x, 0.0);

// piece: clamp
/** @type {(x: number, low: number, high: number) => number} */
const clamp = (x, low, high) => min(max(x, low), high);

// piece: lowest
/** @type {(u: Vector, w: Vector) => Vector} */
const lowest = (u, w) => new Vector(min(u.x, w.x), min(u.y, w.y), min(u.z, w.z));

// piece: highest
/** @type {(u: Vector, w: Vector) => Vector} */
const highest = (u, w) => new Vector(max(u.x, w.x), max(u.y, w.y), max(u.z, w.z));

// piece: degrees
/** @type {(x: number) => number} */
const degrees = (x) => x * 180.0 / PI;

// piece: radians
/** @type {(x: number) => number} */
const radians = (x) => x * PI / 180.0;

// piece: notes
/** @type {string[]} */
const notes = [];

/**
 * Sends a value along with the answer, for geostep to compare with its own.
 * @param {string} name @param {number | boolean | Vector} value
 */
function note(name, value) {
    notes.push(`${name}=${value instanceof Vector ? [value.x, value.y, value.z] : Number(value)}`);
}

// piece: main
class Reader {
    /** @param {string} line */
    constructor(line) {
        this.words = line.trim().split(" ").reverse();
    }

    number() {
        return Number(this.words.pop());
    }

    flat() {
        return new Vector(this.number(), this.number());
    }

    spatial() {
        return new Vector(this.number(), this.number(), this.number());
    }

    /** @template T @param {() => T} item */
    list(item) {
        return Array.from({ length: this.number() }, item);
    }
}

/** @param {string} kind @param {number[]} numbers */
function reply(kind, numbers) {
    return [kind, ...numbers.map(Number), ...notes.splice(0)].join(" ");
}

/** @param {Reader} reader */
function answer_case(reader) {
    // CASE
}

let unread = "";
process.stdin.on("data", (chunk) => {
    const lines = (unread + chunk).split("\n");
    unread = lines.pop();
    for (const line of lines) console.log(answer_case(new Reader(line)));
});
