// Times from a pointer move to the end of the first animation frame with a different picture.

window.stopwatch = { moved: 0, changes: [] };
{
  let blits = 0; // ipympl paints onto a canvas
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    if (this.canvas.closest(".jupyter-matplotlib")) blits++;
    return drawImage.apply(this, args);
  };
  let swaps = 0; // ours replaces the parts that differ
  const swapped = new MutationObserver(() => swaps++);
  const picture = () => {
    const line = document.querySelector(".bqplot path.line");
    if (line) return line.getAttribute("d");
    if (document.querySelector(".jupyter-matplotlib")) return blits;
    const parts = document.querySelector(".lecture-parts")?.shadowRoot;
    if (parts) return swapped.observe(parts, { childList: true, subtree: true }), parts.querySelector("g") ? swaps : undefined;
    const image = document.querySelector(".widget-output img");
    return image?.complete && image.naturalWidth ? image.src : undefined;
  };
  const painted = new MessageChannel();
  painted.port1.onmessage = () => stopwatch.changes.push(performance.now());
  let last;
  const watch = () => {
    const now = picture() ?? last;
    if (now !== last) painted.port2.postMessage(null);
    last = now;
    requestAnimationFrame(watch);
  };
  requestAnimationFrame(watch);
  addEventListener("pointermove", (event) => (stopwatch.moved = event.timeStamp), true);

  // Resolves once the picture has changed and then stood still, with the times of the changes.
  stopwatch.settle = (still) =>
    new Promise((done) => {
      const poll = setInterval(() => {
        const quiet = performance.now() - (stopwatch.changes.at(-1) ?? stopwatch.moved + 3000);
        if (quiet < still) return;
        clearInterval(poll);
        done(stopwatch.changes.splice(0).map((time) => time - stopwatch.moved));
      }, 20);
    });
}
