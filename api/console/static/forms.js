// A double click sends a form once. Twice, it would spend a sign-in link and then be refused.

const DOUBLE_CLICK_MS = 1000;
let last = {};

document.addEventListener("submit", (event) => {
  if (event.target === last.target && event.timeStamp - last.timeStamp < DOUBLE_CLICK_MS) {
    event.preventDefault();
  } else {
    last = event;
  }
});
