// The button of parts/copy.html. As a module, it runs once however many a page has.

document.addEventListener("click", (event) => {
  const button = event.target.closest(".copy button");
  if (!button) return;
  button.previousElementSibling.select();
  // navigator.clipboard needs HTTPS, which a site on the club's Wi-Fi lacks.
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
  button.focus();
});
