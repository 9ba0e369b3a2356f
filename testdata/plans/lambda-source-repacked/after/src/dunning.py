def handle(event, context):
    return [i for i in event['invoices'] if i['late']]
