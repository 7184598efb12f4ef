/**
 * Holds whatever is done in an island that is not ready, and does it again, in order, once it is.
 * An island is ready when it has hydrated and nothing in it is marked `data-restoring`.
 * An element may list in `data-hotkeys` the keys that its island hears from anywhere on the page.
 *
 * Its source is copied into the head of every page, so it may use nothing from outside itself.
 */
export function holdEarlyInput(): void {
  type Field = HTMLInputElement;
  interface Held {
    target: Element;
    type: string;
    redo(): void;
    /** Puts back what was typed, should a render have wiped it in the meantime. */
    show?(): void;
  }
  const FIELDS = 'input, select, textarea';
  const waiting = new Map<Element, Held[]>();

  const isReady = (island: Element) =>
    !island.hasAttribute('ssr') && !island.querySelector('[data-restoring]');
  const send = (target: Element, type: string) => target.dispatchEvent(new Event(type, { bubbles: true }));

  async function release(island: Element) {
    const queue = waiting.get(island)!;
    waiting.delete(island);
    island.removeAttribute('data-holding');
    for (const { target, redo } of queue) {
      // What was kept has replaced this control, and a later Check must not send some other answer.
      if (!target.isConnected) return;
      redo();
      // React draws the result in a microtask, and the next step must see it.
      await Promise.resolve();
    }
  }

  function hold(island: Element, held: Held) {
    if (!waiting.has(island)) {
      waiting.set(island, []);
      island.setAttribute('data-holding', '');
      new MutationObserver((_, observer) => {
        if (!isReady(island)) return;
        observer.disconnect();
        void release(island);
      }).observe(island, { subtree: true, childList: true, attributeFilter: ['ssr', 'data-restoring'] });
    }
    const queue = waiting.get(island)!;
    // Of a run of edits only the last matters, and a button that seems dead is pressed again for the same wish.
    if (queue.at(-1)?.target === held.target && queue.at(-1)!.type === held.type) queue.pop();
    queue.push(held);
  }

  function edit(field: Field): Pick<Held, 'redo' | 'show'> {
    const { type, value, checked, selectionStart, selectionEnd } = field;
    if (type === 'file') return { redo: () => send(field, 'change') };
    if (type === 'checkbox' || type === 'radio')
      return { redo: () => field.checked === checked || field.click() };
    function show() {
      if (field.value === value) return;
      // By way of the prototype, or React takes the new value for its own and reports no change.
      Reflect.set(Object.getPrototypeOf(field), 'value', value, field);
      if (typeof selectionStart === 'number') field.setSelectionRange(selectionStart, selectionEnd);
    }
    function redo() {
      field.value = value ? '' : '0';
      show();
      send(field, 'input');
      send(field, 'change');
      if (document.activeElement !== field) send(field, 'focusout');
    }
    return { redo, show };
  }

  function press(event: MouseEvent, target: Element) {
    // The browser answers these itself, and a field's change is held as an edit.
    if (target.closest(`a, label, summary, astro-slot, [aria-disabled='true'], ${FIELDS}`)) return;
    const pressed = target.closest('button') ?? target;
    const words = pressed.textContent;
    const firstOfForm = pressed.closest('form')?.querySelector(`button, ${FIELDS}`) ?? pressed;
    event.preventDefault();
    // What was kept may have given the button another meaning, or its form another question.
    const meansTheSame = () => pressed.textContent === words && firstOfForm.isConnected;
    return { redo: () => meansTheSame() && pressed.dispatchEvent(new MouseEvent('click', event)) };
  }

  function drop(event: DragEvent, target: Element) {
    if (!target.closest('.drop')) return;
    event.preventDefault();
    if (event.type === 'dragover') return;
    const dataTransfer = new DataTransfer();
    for (const file of event.dataTransfer!.files) dataTransfer.items.add(file);
    return { redo: () => target.dispatchEvent(new DragEvent('drop', { bubbles: true, dataTransfer })) };
  }

  function submit(event: Event, form: Element) {
    event.preventDefault();
    return { redo: () => (form as HTMLFormElement).requestSubmit() };
  }

  function listen<Kind extends Event>(
    type: string,
    capture: (event: Kind, target: Element) => Pick<Held, 'redo' | 'show'> | void,
  ) {
    addEventListener(
      type,
      (event) => {
        const target = event.target as Element;
        const island = target.closest?.('astro-island');
        if (!island || isReady(island)) return;
        const held = capture(event as Kind, target);
        if (!held) return;
        hold(island, { ...held, target, type });
        // React must not act on it now as well.
        event.stopPropagation();
      },
      true,
    );
  }

  listen('input', (_, field) => edit(field as Field));
  listen('change', (event) => event.stopPropagation());
  listen('click', (event: MouseEvent, target) =>
    target.matches('input') ? event.stopPropagation() : press(event, target),
  );
  listen('submit', submit);
  listen('dragover', drop);
  listen('drop', drop);
  listen('beforeinput', (_, field) =>
    waiting
      .get(field.closest('astro-island')!)
      ?.findLast(({ target }) => target === field)
      ?.show?.(),
  );

  addEventListener(
    'keydown',
    (event) => {
      const target = document.querySelector(`astro-island[ssr] [data-hotkeys~="${CSS.escape(event.key)}"]`);
      if (!target || event.altKey || event.metaKey || (event.target as Element).closest?.(FIELDS)) return;
      event.preventDefault();
      event.stopPropagation();
      const redo = () => target.dispatchEvent(new KeyboardEvent('keydown', event));
      hold(target.closest('astro-island')!, { target, type: event.key, redo });
    },
    true,
  );

  // An island that has woken keeps its own state. What the browser would put back after Back may answer another question.
  function stopRestoration({ target }: Event) {
    const island = (target as Element).closest?.('astro-island:not([ssr])');
    for (const field of island?.querySelectorAll(`:is(${FIELDS}):not([autocomplete])`) ?? [])
      field.setAttribute('autocomplete', 'off');
  }
  addEventListener('astro:hydrate', stopRestoration, true);
  addEventListener('input', stopRestoration, true);
}
