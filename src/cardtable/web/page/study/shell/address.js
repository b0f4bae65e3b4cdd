// A view's address is after the #, so that it works in a saved file too.

export const here = () => placeOf(location.hash);

export function placeOf(address) {
  const [path, query] = address.slice(1).split(/\?(.*)/s);
  return {
    path: path || "/",
    parts: path.split("/").filter(Boolean),
    params: new URLSearchParams(query),
  };
}

/** Each source is parameters or an object, and replaces what is before it. Nothing takes one out. */
export function query(...sources) {
  const all = new URLSearchParams();
  for (const source of sources) {
    const pairs = source instanceof URLSearchParams ? [...source] : Object.entries(source ?? {});
    for (const [name] of pairs) all.delete(name);
    for (const [name, value] of pairs) if (value || value === 0) all.append(name, value);
  }
  return all.size ? `?${all}` : "";
}

export const to = (path, ...sources) => `#${path}${query(...sources)}`;

/** The present view, with these changes. */
export const changed = (changes) => to(here().path, here().params, changes);

export function go(address) {
  if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}

/** Only the address changes, so that a reload comes back to what is shown. */
export const remember = (changes, path = here().path) =>
  history.replaceState(null, "", to(path, here().params, changes));

/** These parameters, each with its default. */
export const settings = (params, defaults) =>
  Object.fromEntries(
    Object.entries(defaults).map(([name, usual]) => [name, params.get(name) ?? usual]),
  );
