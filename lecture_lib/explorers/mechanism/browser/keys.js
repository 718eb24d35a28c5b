// An explorer takes the keys that its focused control uses. All others, such as Ctrl+S and
// Shift+Enter, stay Jupyter's.

function usesKey({ target, key, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return false;
  if (target.matches(".lecture-picture")) return /^(Arrow| $)/.test(key);
  if (target.matches("[role=slider]")) return /^(Arrow|Home|End)/.test(key);
  if (key === "Enter") return !shiftKey && target.matches("button, select");
  if (target.matches("select")) return /^(Arrow|Home|End|.$)/.test(key); // a letter picks an option
  return key === " " && target.matches("button");
}

// Jupyter skips its shortcuts for an element with this attribute. Notebook 7 looks before the
// element hears of the key, so the attribute is set earlier still, at the window.
function claimKeys(root, signal) {
  const claim = (event) => root.contains(event.target) && event.target.toggleAttribute("data-lm-suppress-shortcuts", usesKey(event));
  window.addEventListener("keydown", claim, { capture: true, signal });
}

