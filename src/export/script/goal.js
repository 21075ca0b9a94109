// A goal's menus, and the same choices on its picture. `export/goal.rs` has judged them all.

import { fill, find, findAll } from "./dom.js";

/**
 * A place is x and y in the picture. An outcome is the index of its reply, and then, if a ball moves,
 * its radius and the places on its way.
 * @typedef {{input: number, values: string[], start: number, shifts: number[][]}} Axis
 * @typedef {{start: number[], links: number[][], outline: number[][]}} Handle
 * @typedef {{answer: string, axes: Axis[], handles: (Handle | null)[],
 *   replies: [boolean, string][], outcomes: number[][]}} Goal
 */

/**
 * Fills the menus, and returns the function that judges their values and draws what happens.
 * @param {HTMLElement} page
 */
export function offerGoal(page) {
  /** @type {Goal} */
  const { answer, axes, handles, replies, outcomes } = JSON.parse(find(".goal", HTMLScriptElement, page).text);
  const menus = findAll("select", HTMLSelectElement, page);
  const [picture] = findAll(":scope > .stage figure > svg", SVGSVGElement, page);
  const [dots, moved, route] = ["offered", "moved", "route"].map((name) => {
    const path = picture?.appendChild(document.createElementNS(picture.namespaceURI, "path"));
    path?.classList.add(name);
    return (/** @type {string[]} */ parts) => path?.setAttribute("d", parts.join(""));
  });
  const circle = (/** @type {number[]} */ [x, y], r = 9) =>
    `M${x - r} ${y}a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0`;
  const chosen = () => menus.map((menu) => menu.selectedIndex);

  /**
   * Where an input is in the picture, with each axis at the value of this index.
   * @param {number} input
   * @param {number[]} indices
   */
  const placeOf = (input, indices) =>
    axes.reduce(
      (place, axis, at) => (axis.input === input ? place.map((it, xy) => it + axis.shifts[indices[at]][xy]) : place),
      handles[input]?.start ?? [],
    );

  /** Every choice that differs from the present one only in this input. */
  const choicesFor = (/** @type {number} */ input) =>
    axes.reduce(
      (all, axis, at) => (axis.input === input ? all.flatMap((it) => axis.values.map((_, to) => it.with(at, to))) : all),
      [chosen()],
    );
  const points = [...new Set(axes.map((axis) => axis.input))].filter((input) => handles[input]);

  function drawChoice() {
    const follow = (/** @type {number[]} */ link) => {
      const input = handles.findIndex((it) => String(it?.start) === String(link));
      return input < 0 ? link : placeOf(input, chosen());
    };
    const lines = (/** @type {number} */ input) =>
      (handles[input]?.links ?? []).map((link) => `M${follow(link)}L${placeOf(input, chosen())}`);
    const outline = (/** @type {number} */ input) => {
      const [x, y] = placeOf(input, chosen());
      const corners = (handles[input]?.outline ?? []).map(([across, down]) => [x + across, y + down]);
      return corners.length > 0 ? `M${corners}z` : "";
    };
    moved(points.flatMap((input) => [circle(placeOf(input, chosen())), ...lines(input), outline(input)]));
  }

  function takeBackVerdict() {
    find(".reply", HTMLElement, page).textContent = "";
    route([]);
    drawChoice();
  }

  menus.forEach((menu, at) => {
    menu.append(...axes[at].values.map((value) => new Option(value)));
    menu.selectedIndex = axes[at].start;
    menu.onchange = takeBackVerdict;
  });
  dots(points.flatMap((input) => choicesFor(input).map((it) => `M${placeOf(input, it)}h0`)));
  drawChoice();

  // A click takes the point that is nearest, and puts it on the nearest of its places.
  if (picture && points.length > 0) {
    picture.classList.add("placing");
    picture.onclick = picture.onmousemove = (event) => {
      if (event.type === "mousemove" && event.buttons !== 1) return;
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());
      const away = (/** @type {number[]} */ [across, down]) => Math.hypot(across - x, down - y);
      const input = points.reduce((a, b) => (away(placeOf(b, chosen())) < away(placeOf(a, chosen())) ? b : a));
      const nearer = (/** @type {number[]} */ a, /** @type {number[]} */ b) =>
        away(placeOf(input, b)) < away(placeOf(input, a)) ? b : a;
      choicesFor(input).reduce(nearer, chosen()).forEach((index, at) => (menus[at].selectedIndex = index));
      takeBackVerdict();
    };
  }

  return () => {
    const index = chosen().reduceRight((sum, at, axis) => sum * axes[axis].values.length + at, 0);
    const [reply, radius, ...way] = outcomes[index];
    route(way.length > 0 ? [`M${way}`, circle(way.slice(-2), radius)] : []);
    drawChoice();
    const [isMet, text] = replies[reply];
    const given = fill(answer, ...menus.map((menu) => menu.value));
    return { isMet, given, text: fill(text, given) };
  };
}
