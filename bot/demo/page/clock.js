// Times as Discord words them, by the demo's clock and not the browser's.

const FORMATS = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  weekday: { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" },
};
// Each unit in seconds, and how many of it must have passed for it to be used.
const UNITS = [
  ["year", 31_536_000, 0.9],
  ["month", 2_592_000, 0.9],
  ["day", 86_400, 0.9],
  ["hour", 3600, 0.75],
  ["minute", 60, 0.75],
];
const relative = new Intl.RelativeTimeFormat("en");
const formats = Object.fromEntries(
  Object.entries(FORMATS).map(([style, options]) => [style, new Intl.DateTimeFormat(undefined, options)]),
);

let aheadMs = 0;

function words(moment, style, now) {
  if (style === "sent") style = moment.toDateString() === now.toDateString() ? "t" : "weekday";
  if (style !== "R") return formats[style].format(moment);
  const seconds = (moment - now) / 1000;
  const [unit, length] = UNITS.find(([, length, least]) => Math.abs(seconds) >= length * least) ?? [];
  return unit ? relative.format(Math.round(seconds / length), unit) : "just now";
}

export function setClock(seconds) {
  aheadMs = seconds * 1000 - Date.now();
  showTimes();
}

/** Fill in every `time` element. One with no moment of its own shows the present. */
export function showTimes() {
  const now = new Date(Date.now() + aheadMs);
  for (const element of document.querySelectorAll("time")) {
    const { seconds, style = "weekday" } = element.dataset;
    const moment = seconds ? new Date(seconds * 1000) : now;
    const text = words(moment, style, now);
    if (element.textContent !== text) element.textContent = text;
    if (seconds) element.title ||= formats.F.format(moment);
  }
}
