// Checks answers, and notes how each task has gone. Every reply is in the page already.

import { find, findAll } from "./dom.js";
import { offerGoal } from "./goal.js";
import { readAnswer } from "./typed.js";
import { changeLesson, course, lessonWork } from "./work.js";

/**
 * A judge takes what the form holds, and gives the reply to show. Its class is `right`, `wrong` or
 * `unread`, and a wrong one comes with its mistake.
 * @typedef {(given: string[]) => {reply: HTMLElement, mistake?: import("./work.js").Mistake}} Judge
 */

/** @param {HTMLElement} reply */
function copyOf(reply) {
  return { reply: /** @type {HTMLElement} */ (reply.cloneNode(true)), mistake: JSON.parse(reply.dataset.mistake ?? "") };
}

/** @param {number[]} numbers */
function written(numbers) {
  const [mark, separator] = course.decimalComma ? [",", "; "] : [".", ", "];
  const text = numbers.map((x) => String(+x.toPrecision(6)).replaceAll("-", "−").replace(".", mark)).join(separator);
  return numbers.length > 1 ? `(${text})` : text;
}

/**
 * @param {HTMLElement[]} replies
 * @param {string} typed
 */
function judgeTyped(replies, typed) {
  const [known, [other, unread]] = [replies.slice(0, -2), replies.slice(-2)];
  /** @type {(reply: HTMLElement) => number[][]} */
  const numbersOf = (reply) => JSON.parse(reply.dataset.numbers ?? "");
  const given = readAnswer(typed, numbersOf(known[0]).length);
  if (!given) return copyOf(unread);
  const [first, ...rest] = known.filter((it) => numbersOf(it).every(([x, by], at) => Math.abs(given[at] - x) <= by));
  // A wrong answer that fits two different replies gets neither.
  const isSure = first && (first === known[0] || rest.every((it) => it.innerHTML === first.innerHTML));
  const { reply, mistake } = copyOf(isSure ? first : other);
  if (!isSure) reply.innerHTML = reply.innerHTML.replace("{}", written(given));
  return { reply, mistake: mistake && { ...mistake, answer: typed.trim().replace(/^(.{40}).+/su, "$1…") } };
}

/**
 * How an answer on offer is saved. Two choices may differ only in their markup, as a number and a vector do.
 * @param {HTMLElement} offer
 */
const nameOf = (offer) => (offer instanceof HTMLOptionElement ? offer.value : offer.innerHTML);

/**
 * @param {HTMLElement} page
 * @returns {Judge}
 */
function judgeOf(page) {
  const replies = findAll(".replies > p", HTMLElement, page);
  if (page.querySelector("input")) return ([typed]) => judgeTyped(replies, typed);
  if (replies.length > 0) {
    const choices = findAll("form button", HTMLElement, page).map(nameOf);
    return ([choice]) => copyOf(replies[choices.indexOf(choice)]);
  }
  const judgeGoal = offerGoal(page);
  return () => {
    const { isMet, given, text } = judgeGoal();
    const reply = Object.assign(document.createElement("p"), { className: isMet ? "right" : "wrong", textContent: text });
    return { reply, mistake: isMet ? undefined : { answer: given, slip: null, reply: null } };
  };
}

/**
 * Brings a page's task to where the student left it, and notes what they do with it from now on.
 * @param {import("./work.js").Question} question
 */
export function setUpTask({ id, page: number, result, revealed, hints }) {
  const page = find(`#page-${number}`, HTMLElement);
  const fold = find(".answer", HTMLDetailsElement, page);

  /** @param {(question: import("./work.js").Question, lesson: import("./work.js").LessonWork) => void} edit */
  const note = (edit) =>
    changeLesson((lesson) => {
      // What is tried after the solution is play, and counts for nothing.
      const question = lesson.questions.find((it) => it.id === id && it.result !== "solved");
      if (!question) return;
      edit(question, lesson);
      question.seed = course.lesson?.seeds[number - 1] ?? null;
      if (question.result === "solved") return;
      question.result = question.revealed ? "revealed" : question.tries > 0 ? "wrong" : "skipped";
    });

  findAll(".hint", HTMLDetailsElement, page).forEach((hint, at) => {
    hint.open = at < hints && result !== "solved";
    find("summary", HTMLElement, hint).onclick = () => note((it) => (it.hints = Math.max(it.hints, at + 1)));
  });
  fold.open = revealed || result === "solved";
  // "All answers" opens every fold, but only those that come into view have been shown.
  const shown = new IntersectionObserver((seen) => seen.some((it) => it.isIntersecting) && note((it) => (it.revealed = true)));
  fold.ontoggle = () => (fold.open ? shown.observe(fold) : shown.disconnect());

  const [form] = findAll("form", HTMLFormElement, page);
  if (!form) return;
  const judge = judgeOf(page);
  const boxes = [...findAll("input", HTMLInputElement, form), ...findAll("select", HTMLSelectElement, form)];
  const choices = findAll("li button", HTMLButtonElement, form);

  /** @param {string[]} given */
  function show(given) {
    const verdict = judge(given);
    const isRight = verdict.reply.className === "right";
    const line = find(".reply", HTMLElement, form);
    line.className = `reply ${verdict.reply.className}`;
    line.replaceChildren(...verdict.reply.childNodes);
    for (const choice of choices) {
      choice.ariaPressed = String(nameOf(choice) === given[0]);
      // After the right choice, Tab leads straight on.
      choice.tabIndex = isRight && nameOf(choice) !== given[0] ? -1 : 0;
    }
    return { isRight, mistake: verdict.mistake };
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const given = choices.length > 0 ? [event.submitter ? nameOf(event.submitter) : ""] : boxes.map((box) => box.value);
    const { isRight, mistake } = show(given);
    if (!isRight && !mistake) return;
    const keep = (/** @type {import("./work.js").LessonWork} */ lesson) =>
      (lesson.given = [...lesson.given.filter(([other]) => other !== id), [id, given]]);
    // A question that is solved already has another answer if the teacher has changed its numbers.
    if (isRight) changeLesson(keep);
    note((question, lesson) => {
      question.tries += 1;
      if (isRight) question.result = "solved";
      const isNew = mistake && question.wrong.every((it) => it.answer !== mistake.answer);
      if (isNew && question.wrong.length < course.mostMistakes) question.wrong.push(mistake);
      keep(lesson);
    });
    fold.open ||= isRight;
  };

  // The lesson may have been edited since, so that the old answer is no longer on offer, or is judged otherwise.
  const given = lessonWork().given.find(([other]) => other === id)?.[1] ?? [];
  const offers = choices.length > 0 ? [choices] : boxes.map((box) => ("options" in box ? [...box.options] : undefined));
  if (offers.every((all, at) => at in given && (all?.some((it) => nameOf(it) === given[at]) ?? true))) {
    boxes.forEach((box, at) => (box.value = given[at]));
    if ((judge(given).reply.className === "right") === (result === "solved")) show(given);
  }
}
