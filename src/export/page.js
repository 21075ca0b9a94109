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
const all = button("", () => go(current, !isPaged()));
if (folds.length > 0) {
  button(words.allAnswers, () => {
    const open = folds.some((fold) => !fold.open);
    folds.forEach((fold) => (fold.open = open));
  });
}

function isPaged() {
  return document.body.classList.contains("paged");
}

function mark(index) {
  current = Math.max(0, Math.min(index, pages.length - 1));
  pages.forEach((page, at) => page.classList.toggle("current", at === current));
  [progress.max, progress.value] = [pages.length, current + 1];
  [back.disabled, next.disabled] = [current === 0, current === pages.length - 1];
}

// The address holds the page, and whether all are shown, so that Back and a reload keep both.
function address(paged) {
  return "#" + pages[current].id + (paged ? "" : "-all");
}

function follow() {
  const [, number, isAll] = location.hash.match(/^#page-(\d+)(-all)?$/) ?? [];
  const paged = number ? !isAll : document.body.classList.contains("lesson");
  document.body.classList.toggle("paged", paged);
  all.textContent = paged ? words.allPages : words.onePage;
  mark((number ?? 1) - 1);
  if (paged || !number) scrollTo(0, 0);
  else pages[current].scrollIntoView();
}

function go(index, paged) {
  mark(index);
  if (location.hash !== address(paged)) history.pushState(null, "", address(paged));
  follow();
}

function turnTo(index) {
  go(index, isPaged());
}

// With all pages shown, the current one is whichever the reader has scrolled to.
addEventListener("scroll", () => {
  const place = pages[current].getBoundingClientRect();
  if (isPaged() || (place.bottom > innerHeight / 4 && place.top < innerHeight / 2)) return;
  if (place.top >= 0 && place.bottom <= innerHeight) return;
  mark(pages.findIndex((page) => page.getBoundingClientRect().bottom > innerHeight / 4));
  history.replaceState(null, "", address(false));
});

addEventListener("keydown", (event) => {
  const [before, after] = [current - 1, current + 1];
  const targets = { ArrowLeft: before, h: before, ArrowRight: after, l: after, Home: 0, End: Infinity };
  if (event.key in targets && !event.target.matches("input") && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    turnTo(targets[event.key]);
  }
});
history.scrollRestoration = "manual";
addEventListener("popstate", follow);
follow();
