// Hands an answer to Python, in a worker that starts on first use and is stopped if it takes too long.
const askPython = (() => {
  const PATIENCE = 10_000; // milliseconds, once Python has loaded
  const said = (words) => ({ message: Object.assign(document.createElement("p"), { textContent: words }).outerHTML });
  let worker;
  let queue = Promise.resolve();

  function ask(task, answer, status) {
    if (location.protocol === "file:") return said(course.words.needs_server);
    worker ??= new Worker(new URL("_python/worker.js", progress.top), { type: "module" });
    return new Promise((resolve) => {
      let timer;
      const stop = (words) => (worker.terminate(), (worker = undefined), resolve(said(words)));
      worker.onerror = () => stop(course.words.no_python);
      worker.onmessage = ({ data: { loaded, running, failed, verdict } }) => {
        clearTimeout(timer);
        if (verdict) resolve(verdict);
        else if (failed) stop(course.words.no_python);
        else if (running) (timer = setTimeout(stop, PATIENCE, course.words.too_long)), (status.textContent = course.words.checking);
        else status.replaceChildren(course.words.loading, Object.assign(document.createElement("progress"), { value: loaded, ariaLabel: course.words.loading }));
      };
      status.textContent = course.words.checking;
      worker.postMessage({ task, answer, language: document.documentElement.lang });
    });
  }

  return (...request) => (queue = queue.then(() => ask(...request)));
})();
