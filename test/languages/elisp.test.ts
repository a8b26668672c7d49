import { expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

test("functions share one namespace, apart from variables", () =>
  check(`
//- lisp/shop-tax.el
(defun shop-rate (x) x)
(defun shop-log (x) x)
(defmacro shop-with (&rest body) \`(progn (shop-log 1) ,@body)) ; @calls shop-log
(defalias 'shop-old #'shop-rate)
(cl-defstruct shop-item price)
(cl-defgeneric shop-price (x))
(provide 'shop-tax)
//- lisp/shop.el
(require 'shop-tax) ; @imports lisp/shop-tax.el
(defun shop-total (shop-rate)
  (shop-with (shop-rate shop-rate)) ; @calls shop-with shop-rate
  (let ((shop-log (shop-old 1))) shop-log) ; @calls shop-rate
  (mapcar #'shop-log '(shop-rate 1)) ; @uses shop-log @calls none
  (cond (shop-log 1) ((shop-rate 1) 2)) ; @calls shop-rate
  (dolist (shop-log nil) (lambda (shop-rate) 1)) ; @calls none
  \`(shop-log ,(funcall #'shop-rate 1)) ; @calls shop-rate
  (cl-flet ((shop-log (x) (make-shop-item))) ; @calls shop-item
    (shop-log 1))) ; @calls shop-total.shop-log
(ert-deftest shop-total () (shop-total 1)) ; @calls shop-total:2
(cl-case 1 (interactive (shop-log 1))) ; @calls shop-log
(cl-defmethod shop-price ((x shop-item)) 1) ; @implements shop-price:6 @types shop-item
`));

test("a function is one node, with its details", async () => {
  const symbols = await symbolsOf(`
//- a.el
(defun sum (a)
  "Adds up."
  (if (and a a) 1))
`);
  expect(symbols.filter(({ name }) => name === "sum")).toMatchObject([
    { name: "sum", signature: "(defun sum (a))", doc: "Adds up.", complexity: 3 },
  ]);
});
