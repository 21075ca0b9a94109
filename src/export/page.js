// Shows one page at a time. Without this script, all pages simply follow each other.
const pages = [...document.querySelectorAll("section")];
const folds = [...document.querySelectorAll(".answer")];
const bar = document.body.appendChild(document.createElement("nav"));
const words = document.body.dataset;
let current = 0;

function button(label, action) {
  const element = bar.appendChild(document.createElement("button"));
  element.textContent = label;
  element.onclick = action;
  return element;
}

const back = button("← " + words.back, () => turnTo(current - 1));
const progress = bar.appendChild(document.createElement("progress"));
const next = button(words.next + " →", () => turnTo(current + 1));
const all = button("", () => setPaged(!document.body.classList.contains("paged")));
if (folds.length > 0) {
  button(words.allAnswers, () => {
    const open = folds.some((fold) => !fold.open);
    folds.forEach((fold) => (fold.open = open));
  });
}

function setPaged(paged) {
  document.body.classList.toggle("paged", paged);
  all.textContent = paged ? words.allPages : words.onePage;
}

function show(index) {
  current = Math.max(0, Math.min(index, pages.length - 1));
  pages.forEach((page, at) => page.classList.toggle("current", at === current));
  [progress.max, progress.value] = [pages.length, current + 1];
  [back.disabled, next.disabled] = [current === 0, current === pages.length - 1];
}

function turnTo(index) {
  show(index);
  if (document.body.classList.contains("paged")) scrollTo(0, 0);
  else pages[current].scrollIntoView();
  history.replaceState(null, "", "#" + pages[current].id);
}

addEventListener("keydown", (event) => {
  const [before, after] = [current - 1, current + 1];
  const targets = { ArrowLeft: before, h: before, ArrowRight: after, l: after, Home: 0, End: Infinity };
  if (event.key in targets && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    turnTo(targets[event.key]);
  }
});
const follow = () => show(pages.findIndex((page) => "#" + page.id === location.hash));
addEventListener("hashchange", follow);
setPaged(document.body.classList.contains("lesson"));
follow();
