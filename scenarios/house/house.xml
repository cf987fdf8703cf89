<?xml version="1.0" encoding="UTF-8"?>
<organisational-specification id="house" os-version="1.1" xmlns="http://moise.sourceforge.net/os">
  <structural-specification>
    <role-definitions>
      <role id="trade"/>
      <role id="groundwork"><extends role="trade"/></role>
      <role id="masonry"><extends role="trade"/></role>
      <role id="carpentry"><extends role="trade"/></role>
      <role id="plumbing"><extends role="trade"/></role>
      <role id="wiring"><extends role="trade"/></role>
      <role id="painting"><extends role="trade"/></role>
    </role-definitions>
    <group-specification id="building_site">
      <roles>
        <role id="client" min="1" max="1"/>
        <role id="groundwork" min="1" max="1"/>
        <role id="masonry" min="1" max="1"/>
        <role id="carpentry" min="1" max="1"/>
        <role id="plumbing" min="1" max="1"/>
        <role id="wiring" min="1" max="1"/>
        <role id="painting" min="1" max="1"/>
      </roles>
      <links>
        <link from="client" to="trade" type="authority"/>
      </links>
      <formation-constraints>
        <compatibility from="trade" to="trade"/>
      </formation-constraints>
    </group-specification>
  </structural-specification>

  <functional-specification>
    <scheme id="build_house">
      <goal id="move_in" ds="The client takes the keys">
        <plan operator="sequence">
          <goal id="foundations" ttf="10 seconds"/>
          <goal id="walls" ttf="10 seconds"/>
          <goal id="fit_out">
            <plan operator="parallel">
              <goal id="weatherproof">
                <plan operator="sequence">
                  <goal id="roof" ttf="10 seconds"/>
                  <goal id="windows" ttf="10 seconds"/>
                </plan>
              </goal>
              <goal id="pipes" ttf="10 seconds"/>
              <goal id="cables" ttf="10 seconds"/>
            </plan>
          </goal>
          <goal id="paint" ttf="10 seconds"/>
        </plan>
      </goal>
      <mission id="accept" min="1" max="1"><goal id="move_in"/></mission>
      <mission id="dig" min="1" max="1"><goal id="foundations"/></mission>
      <mission id="lay_bricks" min="1" max="1"><goal id="walls"/></mission>
      <mission id="close_in" min="1" max="1"><goal id="roof"/><goal id="windows"/></mission>
      <mission id="plumb" min="1" max="1"><goal id="pipes"/></mission>
      <mission id="wire" min="1" max="1"><goal id="cables"/></mission>
      <mission id="decorate" min="1" max="1"><goal id="paint"/></mission>
    </scheme>
  </functional-specification>

  <normative-specification>
    <norm id="n1" type="obligation" role="client" mission="accept"/>
    <norm id="n2" type="obligation" role="groundwork" mission="dig"/>
    <norm id="n3" type="obligation" role="masonry" mission="lay_bricks"/>
    <norm id="n4" type="obligation" role="carpentry" mission="close_in"/>
    <norm id="n5" type="obligation" role="plumbing" mission="plumb"/>
    <norm id="n6" type="obligation" role="wiring" mission="wire"/>
    <norm id="n7" type="obligation" role="painting" mission="decorate"/>
  </normative-specification>
</organisational-specification>
