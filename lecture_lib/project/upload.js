// Passes the chosen file to Python, or only its name and size if it is too large to travel.
function render({ model, el }) {
  const label = document.createElement("label");
  const input = Object.assign(document.createElement("input"), { type: "file" });
  label.append(model.get("label"), " ", input);
  // Until Python answers, the preview below is still that of the last table.
  const status = Object.assign(document.createElement("div"), { role: "status" });
  model.on("msg:custom", () => (status.textContent = ""));
  el.style.color = "var(--jp-ui-font-color1)";
  el.append(label, status);
  // So that the same file, once fixed, can be chosen again.
  input.addEventListener("click", () => (input.value = ""));
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    status.textContent = model.get("waiting");
    const fits = file.size <= model.get("limit");
    const content = fits ? await file.arrayBuffer().catch(() => null) : null;
    model.send({ name: file.name, size: file.size }, undefined, content ? [content] : []);
  });
}

export default { render };
