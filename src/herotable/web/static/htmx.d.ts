// What the checked scripts use of htmx, which the page loads as a global.

declare const htmx: {
  ajax(verb: string, path: string, options: object): Promise<void>;
  process(element: Element): void;
  trigger(element: Element, name: string, detail?: object): void;
};

interface HtmxRequest {
  elt: HTMLElement;
  verb: string;
  path: string;
  headers: Record<string, string>;
  formData: FormData;
  parameters: Record<string, string>;
  timeout: number;
}

interface HtmxDetail {
  elt: HTMLElement;
  target: HTMLElement;
  xhr: XMLHttpRequest;
  requestConfig: HtmxRequest;
}

interface DocumentEventMap {
  "htmx:afterRequest": CustomEvent<HtmxDetail>;
  "htmx:afterSwap": CustomEvent<HtmxDetail>;
  "htmx:beforeSend": CustomEvent<HtmxDetail>;
  "htmx:configRequest": CustomEvent<HtmxRequest>;
  "htmx:confirm": CustomEvent<HtmxDetail & { verb: string; path: string }>;
  "htmx:sendError": CustomEvent<HtmxDetail>;
  "htmx:timeout": CustomEvent<HtmxDetail>;
  "table-update": CustomEvent<Record<string, string>>;
}

interface WindowEventMap {
  "htmx:configRequest": CustomEvent<HtmxRequest>;
}
