tandem_library(logic
  SOURCES annotations.cc arithmetic.cc bindings.cc clause_table.cc knowledge_base.cc solver.cc symbol.cc term.cc
          term_order.cc term_text.cc variables.cc)
