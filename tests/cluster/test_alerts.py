from tests.alerts.calling import assert_a_call_reaches_an_open_page_and_a_phone
from tests.alerts.service import PushService
from tests.cluster.harness import Cluster


def test_a_call_on_one_process_reaches_a_page_on_another_and_a_phone(tmp_path):
    with PushService() as service, Cluster(tmp_path, SUECA_TEST_PUSH_SERVICES=service.url) as cluster:
        assert_a_call_reaches_an_open_page_and_a_phone(service, *cluster.urls)
