// Lets a file be dropped anywhere on the page, or taken back. The form works without this.
const form = document.querySelector("form");
const chooser = document.getElementById("file");
const problem = document.getElementById("problem");
const remover = document.getElementById("remove");
const limit = Number(form.dataset.limit);
const advice = `more than ${limit / 1e6} MB. Paste the version and the part around the panic or error.`;
const holdsFiles = (event) => event.dataTransfer.types.includes("Files");

// A file that can never be sent is let go at once, so that it does not block a paste.
function review() {
  const tooLarge = chooser.files[0]?.size > limit;
  problem.textContent = tooLarge ? `That file is too large, and was removed: it is ${advice}` : "";
  if (tooLarge) {
    chooser.value = "";
    problem.scrollIntoView({ block: "nearest" });
  }
  remover.hidden = !chooser.files.length;
}

chooser.addEventListener("change", review);
// Going back can bring a file back.
window.addEventListener("pageshow", () => (remover.hidden = !chooser.files.length));
remover.addEventListener("click", () => {
  chooser.value = "";
  review();
  chooser.focus();
});

document.getElementById("drop-hint").hidden = false;

document.addEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  form.classList.add("dropping");
});

document.addEventListener("dragleave", () => form.classList.remove("dropping"));

document.addEventListener("drop", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  form.classList.remove("dropping");
  if (event.dataTransfer.files.length !== 1) {
    problem.textContent = "Drop one file at a time.";
    return;
  }
  chooser.files = event.dataTransfer.files;
  review();
  // A log may hold secrets, so sending it is left to the reader.
  form.querySelector(".primary").focus();
});

form.addEventListener("submit", (event) => {
  // A browser sends each line break as two bytes.
  const text = form.elements.text.value.replaceAll("\n", "\r\n");
  if (new Blob([text, ...chooser.files]).size > limit) {
    event.preventDefault();
    const what = chooser.files.length ? "With the file, that" : "That";
    problem.textContent = `${what} is too large: it is ${advice}`;
    problem.scrollIntoView({ block: "nearest" });
  }
});
