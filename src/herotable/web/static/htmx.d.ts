// What the checked scripts use of htmx, which the page loads as a global.

declare const htmx: {
  ajax(verb: string, path: string, options: object): Promise<void>;
  process(element: Element): void;
  trigger(element: Element, name: string, detail?: object): void;
};

interface HtmxDetail {
  elt: HTMLElement;
  target: HTMLElement;
  xhr: XMLHttpRequest;
  requestConfig: { verb: string; path: string };
}

interface DocumentEventMap {
  "htmx:afterRequest": CustomEvent<HtmxDetail>;
  "htmx:afterSwap": CustomEvent<HtmxDetail>;
  "htmx:beforeSend": CustomEvent<HtmxDetail>;
  "htmx:configRequest": CustomEvent<{ path: string; parameters: Record<string, string> }>;
  "htmx:confirm": CustomEvent<HtmxDetail & { verb: string; path: string }>;
  "table-update": CustomEvent<Record<string, string>>;
}
