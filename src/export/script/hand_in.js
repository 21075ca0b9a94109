// Shows the progress on the index, and saves the file that `geostep progress` reads.

import { fill, find, findAll } from "./dom.js";
import { change, course, notBegun, work, workOn } from "./work.js";

const handIn = find("#hand-in", HTMLFormElement);
const nameBox = find("input", HTMLInputElement, handIn);

function showProgress() {
  const all = work();
  nameBox.value = all.name.text;
  findAll(".index li", HTMLElement).forEach((entry, place) => {
    const { status, questions, page } = workOn(all, course.blank.lessons[place].id);
    const open = questions.filter((it) => it.result !== "solved");
    const count = questions.length;
    const tally = count > 0 ? fill(course.words.solved.replace("{count}", String(count)), count - open.length) : "";
    find("b", HTMLElement, entry).textContent = status === "done" ? course.words.done : tally;
    // A lesson opens where it was left, or once it is read, at the first page that is left to solve.
    const resume = status === "begun" ? page : status === "read" && open[0]?.page;
    find("a", HTMLAnchorElement, entry).hash = resume ? `page-${resume}` : "";
  });
}

nameBox.oninput = () => change((all, changed) => (all.name = { text: nameBox.value, changed }));

handIn.onsubmit = (event) => {
  event.preventDefault();
  const all = work();
  const lessons = course.blank.lessons.map((blank) => {
    const { status, questions } = workOn(all, blank.id);
    return { ...blank, status, questions };
  });
  const name = nameBox.value.trim();
  const file = new Blob([JSON.stringify({ ...course.blank, name, lessons }) + "\n"], { type: "application/json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `${name} - ${lessons.length === 1 ? lessons[0].id : course.title}.json`;
  link.click();
};

find("#forget", HTMLButtonElement).onclick = () => {
  if (!confirm(course.words.forget)) return;
  change((all, changed) => {
    const ids = course.blank.lessons.map((it) => it.id);
    all.lessons = [...all.lessons.filter((it) => !ids.includes(it.id)), ...ids.map((id) => notBegun(id, changed))];
    all.name = { text: course.blank.name ?? "", changed };
  });
  location.replace(location.pathname);
};

handIn.hidden = false;
addEventListener("pageshow", showProgress);
addEventListener("storage", showProgress);
showProgress();
