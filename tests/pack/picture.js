// Runs in the browser: starts the example, and sends what it has drawn to the test.
import "./main.js";

requestAnimationFrame(() => {
  const picture = document.querySelector("canvas").toDataURL();
  fetch("result", { method: "POST", body: JSON.stringify(picture) });
});
