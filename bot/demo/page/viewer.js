// A picture on its own. The buttons are in a bar above it, so that nothing covers it.

import { byId } from "./dom.js";

const viewer = byId("viewer");
const image = viewer.querySelector("img");

function fit(whole) {
  viewer.classList.toggle("fit", whole);
  byId("fit").textContent = whole ? "Zoom in" : "Fit to screen";
}

export function openPicture({ address, alt }) {
  Object.assign(image, { src: address, alt });
  fit(innerWidth >= 720); // On a phone, fitting would show no more than the message did.
  viewer.showModal();
}

byId("fit").onclick = image.onclick = () => fit(!viewer.classList.contains("fit"));
byId("close").onclick = () => viewer.close();
viewer.onclick = ({ target }) => target === image.parentElement && viewer.close();
