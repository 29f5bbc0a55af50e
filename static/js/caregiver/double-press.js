/**
 * A button takes a double click, or Enter held down, as one press. By the second, another figure or row may have come
 * under it, and would be approved or deleted unseen. A button that is safe to repeat has the class `repeats`.
 */

/** @param {Event} event */
function ignore(event) {
  if (!(event.target instanceof Element && event.target.closest("button:not(.repeats)"))) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", (event) => event.detail > 1 && ignore(event), { capture: true });
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), { capture: true });
