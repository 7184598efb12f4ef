/** Prints one element and nothing else of the page. */
export function printOnly(element: HTMLElement): void {
  element.dataset.printing = '';
  addEventListener('afterprint', () => delete element.dataset.printing, { once: true });
  print();
}
