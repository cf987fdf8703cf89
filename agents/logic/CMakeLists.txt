tandem_library(logic
  SOURCES annotations.cc arithmetic.cc bindings.cc clause_table.cc code_terms.cc collection.cc
          knowledge_base.cc node_pool.cc open_literal.cc relations.cc solver.cc symbol.cc term.cc
          term_order.cc term_text.cc unification.cc variables.cc)
if(TANDEM_SANITIZERS MATCHES address)
  set_property(SOURCE node_pool.cc PROPERTY COMPILE_DEFINITIONS TANDEM_CHECKS_ADDRESSES)
endif()
tandem_compile_apart(logic)
