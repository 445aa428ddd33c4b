<core:Model xmlns:core="org.eclipse.jwt/core" xmlns:p="org.eclipse.jwt/processes" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<elements xsi:type="p:Activity" name="order">
<nodes xsi:type="p:InitialNode"/>
<nodes xsi:type="p:ForkNode"/>
<nodes xsi:type="p:ActivityLinkNode" name="ship" linksto="//@subpackages.0/@elements.0"/>
<nodes xsi:type="p:StructuredActivityNode" name="bill"><nodes xsi:type="p:Action" name="print"/></nodes>
<nodes xsi:type="p:JoinNode"/>
<nodes xsi:type="p:DecisionNode"/>
<nodes xsi:type="p:MergeNode"/>
<nodes xsi:type="p:FinalNode"/>
<edges source="//@elements.0/@nodes.0" target="//@elements.0/@nodes.6"/>
<edges source="//@elements.0/@nodes.6" target="//@elements.0/@nodes.1"/>
<edges source="//@elements.0/@nodes.1" target="//@elements.0/@nodes.2"/>
<edges source="//@elements.0/@nodes.1" target="//@elements.0/@nodes.3"/>
<edges source="//@elements.0/@nodes.2" target="//@elements.0/@nodes.4"/>
<edges source="//@elements.0/@nodes.3" target="//@elements.0/@nodes.4"/>
<edges source="//@elements.0/@nodes.4" target="//@elements.0/@nodes.5"/>
<edges source="//@elements.0/@nodes.5" target="//@elements.0/@nodes.6"><guard name="more"/></edges>
<edges source="//@elements.0/@nodes.5" target="//@elements.0/@nodes.7"/>
</elements>
<subpackages><elements xsi:type="p:Activity" name="shipping">
<nodes xsi:type="p:InitialNode"/><nodes xsi:type="p:FinalNode"/>
<edges source="//@subpackages.0/@elements.0/@nodes.0" target="//@subpackages.0/@elements.0/@nodes.1"/>
</elements></subpackages>
</core:Model>
