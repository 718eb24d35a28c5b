// Loads Python, NumPy and the course from this folder, and passes each answer to browser_check.py.
import { loadPyodide } from "./pyodide.js";

const ARCHIVES = ["numpy.zip", "course.zip"];

async function start(language) {
  let steps = 0;
  const step = (result) => (postMessage({ loaded: ++steps / (ARCHIVES.length + 3) }), result);
  const fetched = async (name) => step(await (await fetch(name)).arrayBuffer());
  step();
  const here = new URL(".", import.meta.url).href;
  const [python, ...archives] = await Promise.all([loadPyodide({ indexURL: here, packageBaseUrl: here }).then(step), ...ARCHIVES.map(fetched)]);
  for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir: "/course" });
  python.runPython("import sys; sys.path.append('/course')");
  const checker = python.pyimport("lecture_lib.publish.browser_check");
  checker.start(language);
  return step(checker);
}

let started;
onmessage = async ({ data: { task, answer, language } }) => {
  try {
    const checker = await (started ??= start(language));
    postMessage({ running: true });
    postMessage({ verdict: JSON.parse(checker.check(JSON.stringify(task), answer)) });
  } catch (error) {
    console.warn(error);
    postMessage({ failed: true });
  }
};
