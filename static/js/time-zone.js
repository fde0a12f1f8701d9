// Proposes the browser's time zone on the sign-up form.
const zones = document.querySelector("select[name=time_zone]");
const guess = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ([...zones.options].some((option) => option.value === guess)) zones.value = guess;
