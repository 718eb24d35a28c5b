// Fits each slide to its sheet, splits derivations into steps, and starts reveal.js.

const PICTURE_SCALES = { most: 1.45, least: 0.9 }; // of a picture's size in the notebook
const LARGEST_TEXT = 38; // pixels
const LEAST_SHRINKING = 0.85; // text that must shrink more is hard to read from the back
const PRINTING = location.search.includes("print-pdf");

const fontSize = (element) => parseFloat(getComputedStyle(element).fontSize);
const blocks = (sheet) => [...sheet.querySelectorAll("pre, .display, .table-wrapper")];
const flipbooks = (part) => [...(part?.querySelectorAll(".lecture-flipbook") ?? [])];
const loadFlipbooks = (part) => Promise.all(flipbooks(part).map((root) => root.flipbook.load()));
const tooWide = (block) => block.scrollWidth > block.clientWidth;

// Shrinks `element` until `overflows` is false. Returns the share of its size that is left.
function shrink(element, overflows) {
  element.style.fontSize = "";
  const full = fontSize(element);
  let size = full;
  while (overflows() && size > 6) element.style.fontSize = `${(size -= 0.5)}px`;
  return size / full;
}

function fitWidths(sheet) {
  return Math.min(1, ...blocks(sheet).map((block) => shrink(block, () => tooWide(block))));
}

// A readout must have room for the longest of its texts.
function makeReadoutRoom(root) {
  const readout = root.querySelector(".lecture-readout");
  const heights = root.flipbook.longest.map((words) => (root.flipbook.say(words), readout.offsetHeight));
  readout.style.minHeight = `${Math.max(...heights) / fontSize(readout)}em`;
  root.flipbook.say();
}

// A slide with little on it gets larger text, as long as some air is left.
function grow(sheet) {
  const bottom = () => Math.max(...[...sheet.children].filter((part) => !part.querySelector(".diagram")).map((part) => part.offsetTop + part.offsetHeight));
  for (let size = LARGEST_TEXT; size > 30; size -= 2) {
    sheet.style.fontSize = `${size}px`;
    if (bottom() < 630 && blocks(sheet).every((block) => !tooWide(block))) return;
  }
  sheet.style.fontSize = "";
}

// On a full slide, pictures give way first, and then everything together.
function fit(sheet, index) {
  // A fold must fit when it is open. Of a question's options, one is open at a time: the longest.
  const options = [...sheet.querySelectorAll("details.option")].sort((a, b) => b.textContent.length - a.textContent.length);
  const folds = [...sheet.querySelectorAll("details:not([open], .option)"), ...options.slice(0, 1)];
  for (const fold of folds) fold.open = true;
  if (!sheet.matches(".title, :has(img:not(.diagram), video, .output > svg)")) grow(sheet);
  flipbooks(sheet).forEach(makeReadoutRoom);
  let width = fitWidths(sheet);
  const overflows = () => sheet.scrollHeight > sheet.clientHeight;
  for (let scale = PICTURE_SCALES.most; overflows() && scale > PICTURE_SCALES.least - 0.01; scale -= 0.025) {
    sheet.style.setProperty("--picture-scale", scale);
  }
  const height = overflows() ? shrink(sheet, () => ((width = fitWidths(sheet)), overflows())) : 1;
  for (const fold of folds) fold.open = PRINTING && !fold.matches(".option"); // paper cannot be unfolded
  const faults = Object.entries({ "too tall": height, "too wide": width })
    .filter(([, share]) => share < LEAST_SHRINKING)
    .map(([fault, share]) => `${fault}, shrunk to ${Math.round(100 * share)}%`);
  if (!faults.length) return;
  sheet.dataset.crowded = faults.join("; ");
  console.warn(`Slide ${index + 1}, which starts at cell ${sheet.parentNode.dataset.cell}, is crowded: ${sheet.dataset.crowded}`);
}

function splitIntoSteps(display) {
  const rows = display.querySelector("[data-mml-node=mtable]")?.querySelectorAll(":scope > [data-mml-node$=tr]");
  for (const row of [...(rows ?? [])].slice(1)) row.classList.add("fragment");
  // What follows the rows is their conclusion.
  const block = display.closest("p") ?? display;
  for (let next = block.nextElementSibling; rows?.length > 1 && next; next = next.nextElementSibling) {
    if (!next.querySelector("img, .lecture-flipbook")) next.classList.add("fragment");
  }
}

// The speaker view holds copies of the deck. Each tells the projector of a move, which tells them all.
function keepInStep() {
  const projector = parent !== window && parent.opener;
  const copies = new Set();
  const tell = (other, moves) => other.postMessage({ lectureMoves: moves }, "*"); // a file has no origin
  const others = () => (projector ? [projector] : [...copies]);
  const all = flipbooks(document);
  document.addEventListener("lecture-move", ({ target, detail }) => others().forEach((other) => tell(other, [[all.indexOf(target), detail]])));
  addEventListener("message", ({ source, data: { lectureMoves: moves } }) => {
    if (!moves || !(projector ? source === projector : source?.parent.opener === window)) return;
    for (const [i, positions] of moves) if (String(all[i].flipbook.positions) !== String(positions)) all[i].flipbook.positions = positions;
    if (projector) return;
    if (!moves.length) tell(source, all.map((root, i) => [i, root.flipbook.positions]));
    for (const copy of copies.add(source)) if (copy !== source) tell(copy, moves);
  });
  if (projector) tell(projector, []); // to hear where the sliders stand
}

const loaded = new Promise((done) => addEventListener("load", done));

document.addEventListener("typeset", async () => {
  await loaded; // MathJax can finish before the explorers exist
  await Promise.allSettled([...document.querySelectorAll("img[src]")].map((image) => image.decode()));
  if (PRINTING) await loadFlipbooks(document);
  // The speaker view lacks the style that hides this copy for screen readers.
  document.querySelectorAll(".notes mjx-assistive-mml").forEach((copy) => copy.remove());
  document.querySelectorAll(".sheet .steps").forEach(splitIntoSteps);
  document.querySelectorAll(".sheet").forEach(fit);
  document.documentElement.classList.remove("fitting");
  Reveal.on("pdf-ready", () => {
    for (const slide of Reveal.getSlides()) slide.removeAttribute("aria-hidden"); // or the PDF has no tags for it
    document.documentElement.classList.add("printable");
  });
  for (const event of ["ready", "slidechanged"]) {
    Reveal.on(event, ({ currentSlide }) => [currentSlide, currentSlide.nextElementSibling].forEach(loadFlipbooks));
  }
  keepInStep();
  // A slider that kept the focus would go on taking the keys, on this slide or the next.
  Reveal.on("slidechanged", () => document.activeElement.blur());
  document.addEventListener("keydown", ({ key, target }) => !/^(Arrow|Home|End|Tab|Shift)/.test(key) && target.matches("[type=range]") && target.blur(), true);
  document.addEventListener("change", ({ target }) => target.matches("select") && target.blur());
  document.addEventListener("pointerup", ({ target }) => target.matches("[type=range], summary") && setTimeout(() => target.blur()));
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 6,
    center: false,
    hash: true,
    controls: false,
    slideNumber: "c/t",
    transition: "none",
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    plugins: [RevealNotes],
  });
});
