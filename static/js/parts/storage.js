// What is remembered from one page to the next. A browser may have storage switched off, or full.

function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// For as long as this tab is open.
export const recall = (key) => read("sessionStorage", key);
export const remember = (key, value) => write("sessionStorage", key, value);

// Until the person signs out.
export const recallOnPhone = (key) => read("localStorage", key);
export const rememberOnPhone = (key, value) => write("localStorage", key, value);
