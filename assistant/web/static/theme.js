// Light or dark: as the device is set, until the user chooses.

const device = matchMedia("(prefers-color-scheme: light)");

export const isLight = () => (localStorage.getItem("theme") ?? (device.matches ? "light" : "dark")) === "light";

export function setLight(light) {
  localStorage.setItem("theme", light ? "light" : "dark");
  apply();
}

function apply() {
  document.documentElement.classList.toggle("light", isLight());
  const colour = getComputedStyle(document.documentElement).getPropertyValue("--night");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", colour);
}

device.addEventListener("change", apply);
apply();
