// Keeps challenge results in this browser, and hands them to Python when it has fewer.

const NAME = "boundary-lab-results";
let offered = "";

export default function render({ data, setTriggerValue }) {
  const { results, forget } = JSON.parse(new TextDecoder().decode(data));
  let stored;
  try {
    stored = forget ? {} : { ...JSON.parse(localStorage.getItem(NAME)), ...results };
    localStorage.setItem(NAME, JSON.stringify(stored));
  } catch {
    return; // storage is blocked, as in some embedded frames: results then last as long as the tab
  }
  // An offer that changed nothing is not repeated.
  const offer = JSON.stringify([results, stored]);
  const missing = Object.keys(stored).some((name) => !(name in results));
  if (missing && offer !== offered) setTriggerValue("stored", stored);
  offered = offer;
}
