<?xml version="1.0" encoding="UTF-8"?>
<!-- Each piece is handed over by one instance of the scheme. -->
<organisational-specification id="factory" os-version="1.1" xmlns="http://moise.sourceforge.net/os">
  <structural-specification>
    <group-specification id="shift">
      <roles>
        <role id="producer" min="1" max="1"/>
        <role id="consumer" min="1"/>
      </roles>
    </group-specification>
  </structural-specification>

  <functional-specification>
    <scheme id="hand_over">
      <goal id="handed_over">
        <argument id="Place"/>
        <plan operator="sequence">
          <goal id="offer" ttf="2 minutes" ds="Set the piece down on the shared place"/>
          <goal id="take" ttf="2 minutes" ds="Pick it up from there"/>
          <goal id="store" ttf="2 minutes" ds="Put it in the bin for its shape"/>
        </plan>
      </goal>
      <mission id="supply" min="1" max="1">
        <goal id="offer"/>
      </mission>
      <mission id="sort" min="1" max="1">
        <goal id="take"/>
        <goal id="store"/>
      </mission>
    </scheme>
  </functional-specification>

  <normative-specification>
    <norm id="supplies" type="obligation" role="producer" mission="supply"/>
    <norm id="sorts" type="obligation" role="consumer" mission="sort"/>
  </normative-specification>
</organisational-specification>
