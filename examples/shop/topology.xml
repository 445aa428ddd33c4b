<?xml version="1.0" encoding="UTF-8"?>
<!-- The wiring of customer.bpel and shop.bpel, stated in BPEL4Chor. -->
<topology name="trade" targetNamespace="urn:example:trade"
    xmlns="urn:HPI_IAAS:choreography:schemas:choreography:topology:2006/12"
    xmlns:customer="urn:example:customer" xmlns:shop="urn:example:shop">
  <participantTypes>
    <participantType name="Buyer" participantBehaviorDescription="customer:customer"/>
    <participantType name="Seller" participantBehaviorDescription="shop:shop"/>
  </participantTypes>
  <participants>
    <participant name="buyer" type="Buyer" selects="seller"/>
    <participant name="seller" type="Seller"/>
  </participants>
  <messageLinks>
    <messageLink name="order" sender="buyer" sendActivity="order"
        receiver="seller" receiveActivity="takeOrder" messageName="order"/>
    <messageLink name="payment" sender="buyer" sendActivity="pay"
        receiver="seller" receiveActivity="awaitPayment" messageName="payment"/>
    <messageLink name="goods" sender="seller" sendActivity="deliver"
        receiver="buyer" receiveActivity="awaitGoods" messageName="goods"/>
  </messageLinks>
</topology>
