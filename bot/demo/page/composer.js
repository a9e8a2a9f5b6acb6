// The message box. It completes commands' names itself, and asks the server about their values.

import { byId, make } from "./dom.js";
import { act, ask, showMistake } from "./server.js";
import { followTheEnd } from "./timeline.js";

const input = byId("line");
const list = byId("suggestions");

let commands = [];
let suggestions = [];
let active = -1; // The suggestion that Enter picks, if any.
let asked = 0; // Counts requests for suggestions, so that a late answer is dropped.

const tidy = (line) => line.trimStart().replace(/\s+/g, " ").toLowerCase();

export function setUpComposer(update, channel) {
  const isFirst = !commands.length;
  commands = update.commands;
  input.placeholder = channel.kind === "forum" ? "Title of a new post" : "Type / for commands, or chat";
  if (isFirst && document.activeElement === input) suggest();
}

/** Put text in the box, ready to be added to. */
export function write(line) {
  input.value = line;
  input.focus();
  input.scrollLeft = input.scrollWidth;
  suggest();
}

function highlight(place) {
  active = place;
  [...list.children].forEach((option, each) => option.ariaSelected = each === place);
  list.children[place]?.scrollIntoView({ block: "nearest" });
  input.ariaActiveDescendantElement = list.children[place] ?? null;
}

function show(offers, ...help) {
  suggestions = offers;
  const option = ({ label, detail, line }) =>
    make("div", { role: "option", onclick: () => write(line) }, label, detail && make("small", {}, detail));
  list.replaceChildren(...offers.map(option));
  byId("usage").replaceChildren(...help);
  byId("popup").hidden = !offers.length && !help.length;
  highlight(-1);
}

function hide() {
  asked++;
  show([]);
}

function suggest() {
  const typed = tidy(input.value);
  const command = commands.find(({ name }) => typed.startsWith(`${name} `));
  if (command) return suggestValues(command);
  hide();
  if (typed.startsWith("/")) suggestCommands(typed);
}

function suggestCommands(typed) {
  const named = commands.filter(({ name }) => name.startsWith(typed) || name.includes(` ${typed.slice(1)}`));
  show(
    named.map(({ name, usage, description }) => ({ label: usage, detail: description, line: `${name} ` })),
  );
  highlight(Math.max(0, named.findIndex(({ name }) => name === typed)));
}

async function suggestValues({ usage }) {
  const request = ++asked;
  // The last list stays up until the next arrives, so that it does not flicker, but keys cannot pick from it.
  suggestions = [];
  highlight(-1);
  const { advice } = await ask("suggest", { line: input.value });
  if (request !== asked) return;
  show(advice?.suggestions ?? [], make("b", {}, usage), advice?.help ?? "", make("kbd", {}, "Enter sends"));
}

async function send() {
  const line = input.value;
  if (!line.trim()) return;
  input.value = "";
  hide();
  followTheEnd();
  if (!await act("send", { line })) input.value ||= line;
}

function onEnter() {
  const picked = suggestions[active]?.line;
  const command = commands.find(({ name }) => name === tidy(input.value));
  const isReady = picked === `${command?.name} ` && !command.waits;
  if (picked && !isReady) write(picked);
  else send();
}

input.onkeydown = (event) => {
  const { key, shiftKey, isComposing } = event;
  const count = suggestions.length;
  if (isComposing) return;
  if (key === "Enter") onEnter();
  else if (key === "Escape") hide();
  else if (key === "Tab" && count && !shiftKey) write(suggestions[Math.max(0, active)].line);
  else if (key === "ArrowDown" && count) highlight((active + 1) % count);
  else if (key === "ArrowUp" && count) highlight((active < 1 ? count : active) - 1);
  else return;
  event.preventDefault();
};
input.oninput = () => {
  showMistake("");
  suggest();
};
input.onblur = hide;
byId("popup").onmousedown = (event) => event.preventDefault(); // The box keeps the focus.
byId("composer").onsubmit = (event) => {
  event.preventDefault();
  send();
};
