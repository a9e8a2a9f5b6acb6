// Talking to the demo. The address holds who you are (?as=Ben) and where (#channel/message).

import { byId } from "./dom.js";

const RETRY_MS = 2000;
const STOPPED = "The demo has stopped. Start it again in the terminal.";

let socket = null;

export function whereabouts() {
  const [channel, message] = location.hash.slice(1).split("/");
  return { channel, message };
}

export function showMistake(text) {
  byId("mistake").textContent = text;
}

/** Call `onUpdate` whenever this channel or the sidebar changes, in place of any earlier channel. */
export function follow(channel, onUpdate) {
  const query = new URLSearchParams(location.search);
  query.set("channel", channel);
  socket?.close();
  const own = socket = new WebSocket(`ws://${location.host}/feed?${query}`);
  own.onopen = () => showMistake("");
  own.onmessage = ({ data }) => onUpdate(JSON.parse(data));
  own.onclose = () => {
    if (own !== socket) return;
    showMistake(STOPPED);
    setTimeout(() => own === socket && follow(channel, onUpdate), RETRY_MS);
  };
}

export async function ask(kind, details) {
  const body = JSON.stringify({ kind, channel: whereabouts().channel, ...details });
  try {
    const response = await fetch(`/act${location.search}`, { method: "POST", body });
    return response.ok ? await response.json() : { mistake: await response.text() };
  } catch {
    return { mistake: STOPPED };
  }
}

/** Do something as this tab's person, or show why not. Returns whether it was done. */
export async function act(kind, details) {
  showMistake("");
  const answer = await ask(kind, details);
  if (answer.mistake) showMistake(answer.mistake);
  if (answer.go_to) location.hash = answer.go_to;
  return !answer.mistake;
}
