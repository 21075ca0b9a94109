// Keeps the student's work in the browser, for all the lessons of a course.

import { find, findAll } from "./dom.js";

/**
 * The first three are as in `lesson/progress/hand_in.rs`.
 * @typedef {{answer: string, slip: string | null, reply: string | null}} Mistake
 * @typedef {{page: number, id: string, is_named: boolean, task: string | null, text: string, result: string,
 *   tries: number, hints: number, revealed: boolean, seed: string | null, wrong: Mistake[]}} Question
 * @typedef {{id: string, aliases?: string[], status: string, questions: Question[]}} LessonRecord
 *
 * `given` has each question's id and what its form last held. `changed` is a time.
 * @typedef {LessonRecord & {page: number, given: [string, string[]][], changed: number}} LessonWork
 * @typedef {{name: {text: string, changed: number}, lessons: LessonWork[]}} Work
 */

/**
 * @type {{title: string, storage: string, blank: {name: string | null, lessons: LessonRecord[]},
 *   lesson: {id: string, questions: Question[], seeds: (string | null)[]} | null,
 *   mostMistakes: number, decimalComma: boolean, words: Record<string, string>}}
 */
export const course = JSON.parse(find(".course", HTMLScriptElement).text);

/** @type {Work} */
const kept = { name: { text: course.blank.name ?? "", changed: 0 }, lessons: [] };

/**
 * The id that a lesson has now, if its aliases tell.
 * @param {LessonWork} lesson
 */
const idByAlias = ({ aliases }) => course.blank.lessons.find((it) => it.aliases?.some((own) => aliases?.includes(own)))?.id;

/** The work that has just followed its lesson to another id. */
const renumbered = new WeakSet();

/**
 * Whether `a` has taken the id of `b`, whose lesson is gone.
 * @param {LessonWork} a
 * @param {LessonWork} b
 */
const ousts = (a, b) => renumbered.has(a) && !idByAlias(b);

/**
 * Takes over whatever is newer in another copy of the work.
 * @param {() => string | null} read
 */
function merge(read) {
  try {
    /** @type {Work} */
    const { name, lessons } = JSON.parse(read() ?? "");
    if (name.changed > kept.name.changed) kept.name = name;
    for (const lesson of lessons.filter((it) => it.questions.every((each) => each.wrong) && it.given.map)) {
      const id = idByAlias(lesson) ?? lesson.id;
      if (id !== lesson.id) renumbered.add(Object.assign(lesson, { id }));
      const stays = (/** @type {LessonWork} */ it) => ousts(it, lesson) || (!ousts(lesson, it) && it.changed >= lesson.changed);
      const others = kept.lessons.filter((it) => it.id !== id || stays(it));
      if (others.every((it) => it.id !== lesson.id)) kept.lessons = [...others, lesson];
    }
  } catch {
    // There is no such copy, or none that can be read.
  }
}

/** The work as it is now. Another tab may have added to it. */
export function work() {
  merge(() => localStorage.getItem(course.storage));
  return kept;
}

/** @param {(work: Work, now: number) => void} edit */
export function change(edit) {
  const { name, lessons } = work();
  // The clock may have been put back.
  edit(kept, Math.max(Date.now(), ...[name, ...lessons].map((it) => it.changed + 1)));
  // A lesson that is not begun is kept too, or it could take another's number and be given that one's work.
  for (const { id, aliases } of course.blank.lessons) {
    const lesson = workOn(kept, id);
    kept.lessons = [...kept.lessons.filter((it) => it !== lesson), { ...lesson, aliases }];
  }
  try {
    localStorage.setItem(course.storage, JSON.stringify(kept));
  } catch {
    find("#unkept", HTMLElement).hidden = false;
  }
}

/**
 * @param {string} id
 * @param {number} changed
 * @returns {LessonWork}
 */
export function notBegun(id, changed) {
  return { id, status: "not_begun", questions: [], page: 1, given: [], changed };
}

/**
 * @param {Work} all
 * @param {string} id
 */
export function workOn({ lessons }, id) {
  return lessons.find((it) => it.id === id) ?? notBegun(id, 0);
}

/**
 * The work on the open lesson, fitted to the questions that it has now.
 * @returns {LessonWork}
 */
export function lessonWork() {
  const { id = "", questions = [] } = course.lesson ?? {};
  const old = workOn(work(), id);
  // A page that has had no id may have been reworded, or been given one.
  const gone = old.questions.filter((it) => it.task && questions.every((blank) => blank.id !== it.id));
  const before = (/** @type {Question} */ { id, is_named, task }) =>
    old.questions.find((it) => it.id === id) ?? gone.find((it) => it.task === task && !(it.is_named && is_named));
  const fitted = (/** @type {Question} */ blank) => {
    const { page, id, is_named, task, text } = blank;
    return structuredClone({ ...blank, ...before(blank), page, id, is_named, task, text });
  };
  /** @type {LessonWork["given"]} */
  const given = old.given.map(([id, held]) => [questions.find((it) => before(it)?.id === id)?.id ?? id, held]);
  return { ...old, questions: questions.map(fitted), given };
}

/** @param {(lesson: LessonWork) => void} edit */
export function changeLesson(edit) {
  const lesson = lessonWork();
  if (lesson.status === "not_begun") lesson.status = "begun";
  edit(lesson);
  if (lesson.status !== "begun") lesson.status = lesson.questions.every((it) => it.result === "solved") ? "done" : "read";
  change((all, changed) => {
    all.lessons = [...all.lessons.filter((it) => it.id !== lesson.id), { ...lesson, changed }];
  });
}

// Chromium gives a page that asks before the browser has registered it an empty storage, which keeps
// nothing. Any reply from the browser comes after that, so wait for one. What it says does not matter.
await navigator.permissions?.query({ name: "persistent-storage" }).catch(() => {});

// Firefox gives every file on a disk a storage of its own, so there a link takes the work along.
if (location.protocol === "file:") {
  merge(() => {
    const [storage, carried] = new URLSearchParams(location.search).getAll("work");
    return storage === course.storage ? carried : null;
  });
  if (location.search) history.replaceState(null, "", location.pathname + location.hash);
  for (const link of findAll("a", HTMLAnchorElement)) {
    link.onclick = () => {
      link.search = String(new URLSearchParams([course.storage, JSON.stringify(work())].map((it) => ["work", it])));
      setTimeout(() => (link.search = ""));
    };
  }
}
change(() => {});
