// Each new preview says which keys do not apply. The fields stay, so nothing typed is disturbed.
document.addEventListener("htmx:afterSwap", () => {
  const idle = document.getElementById("preview").dataset.idle.split(" ");
  for (const key of document.querySelectorAll(".system-key")) {
    key.hidden = idle.includes(key.dataset.key) && !key.querySelector(".errorlist");
  }
});
