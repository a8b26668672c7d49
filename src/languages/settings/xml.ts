/** XML's elements as keys. Those that repeat under one name are a list, and only the first is kept, with nothing in it. */
import { attributeOf, scanTags, type Tag } from "../scanning/tags.ts";
import { type Key, keyExtractor } from "./keys.ts";

interface Element {
  readonly tag: Tag;
  readonly name: string;
  readonly children: Map<string, Element>;
  end: number;
  text: string;
  repeats: boolean;
}

const NAMING_ATTRIBUTES = ["key", "name", "id", "android:name"];

export const extract = keyExtractor((text, list) => {
  const top = new Map<string, Element>();
  const open: Element[] = [];
  for (const event of scanTags(text, { isVoid: () => false, isRaw: () => false })) {
    if (event.type === "open") {
      const given = event.depth > 0 && NAMING_ATTRIBUTES.map((name) => attributeOf(event, name)?.value).find(Boolean);
      const name = given || event.name;
      const element = { tag: event, name, children: new Map(), end: event.end, text: "", repeats: false };
      const siblings = open.at(-1)?.children ?? top;
      const earlier = siblings.get(name);
      if (earlier) earlier.repeats = true;
      else siblings.set(name, element);
      open.push(element);
    } else {
      const element = open.pop() as Element;
      element.end = event.end;
      if (element.children.size === 0) element.text = text.slice(element.tag.end, event.start).trim();
    }
  }
  const addKeys = (elements: Map<string, Element>, parent: Key | undefined): void => {
    for (const { tag, name, children, end, text: content, repeats } of elements.values()) {
      const key = list.add(name, tag.start, parent);
      key.end = end;
      if (repeats) continue;
      key.value = attributeOf(tag, "value")?.value ?? (content.startsWith("<") ? undefined : content);
      if (list.entersBelow(key)) addKeys(children, key);
    }
  };
  addKeys(top, undefined);
});
